package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;

import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Provisioning;
import dev.hotpart.insight.report.Severity;

/** A GSI can take fewer writes than its table, and a GSI that is behind throttles the table. */
final class GsiUnderProvisioned extends Rule {
    GsiUnderProvisioned() {
        super(
                "gsi-under-provisioned",
                Severity.WARNING,
                "A GSI has less write capacity than its table",
                Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        assessment.forEachDesign((table, design) -> {
            long ofTable = writeUnitsOf(design.table().provisioning());
            for (GlobalIndex index : design.table().globalIndexes()) {
                long ofIndex = writeUnitsOf(index.provisioning());
                boolean scales = design.safeguards() != null
                        && design.safeguards().scaled().contains(index.name());
                if (ofIndex < ofTable && !scales) {
                    assessment
                            .on(table, index.name())
                            .report(
                                    1,
                                    "The index has " + count(ofIndex, "write unit") + ", and its table "
                                            + number(ofTable)
                                            + ". Once the index is behind, writes to the table are throttled too.",
                                    "Give it at least the table's " + number(ofTable)
                                            + ", or auto scaling. If few writes touch this index, suppress this rule.");
                }
            }
        });
    }

    private static long writeUnitsOf(Provisioning provisioning) {
        return provisioning.current().provisioned().write();
    }
}
