package dev.hotpart.insight.rule;

import dev.hotpart.core.table.Index;
import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.report.Severity;
import java.util.List;

/** A template fixes a table's capacity, so that a rise in traffic is throttled until someone changes it. */
final class NoAutoScaling extends Rule {
    NoAutoScaling() {
        super("no-auto-scaling", Severity.WARNING, "Provisioned capacity has no auto scaling", Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        assessment.forEachDesign((table, design) -> {
            Design.Safeguards safeguards = design.safeguards();
            if (safeguards == null || design.table().provisioning().current().onDemand()) {
                return;
            }
            List<String> fixed = design.table().payers().stream()
                    .filter(payer -> !safeguards.scaled().contains(payer.name()))
                    .map(payer -> payer instanceof Index ? payer.name() : "the table")
                    .toList();
            if (!fixed.isEmpty()) {
                assessment
                        .on(table)
                        .report(
                                fixed.size(),
                                "These files have no auto scaling for " + String.join(", ", fixed)
                                        + ". Traffic above the fixed capacity is throttled, and capacity above the traffic is paid for.",
                                "Use on-demand capacity, or add a scalable target and a policy for the reads and the writes of each.");
            }
        });
    }
}
