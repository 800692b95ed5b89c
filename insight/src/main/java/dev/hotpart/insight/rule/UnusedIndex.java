package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Index;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;

/** An index is paid for on every write, and nothing reads it. */
final class UnusedIndex extends Rule {
    private final Threshold minWrites = threshold("min-writes", COUNT, 50);

    UnusedIndex() {
        super("unused-index", Severity.NOTE, "An index is written and never read", Need.TRAFFIC);
    }

    @Override
    public Span span() {
        return Span.WHOLE_RUN;
    }

    @Override
    void assess(Assessment assessment) {
        for (TableEvidence table : assessment.tables()) {
            for (Index index : table.definition().indexes()) {
                long writes = table.accesses(index.name(), Direction.WRITE);
                if (writes > 0
                        && minWrites.isMetBy(writes)
                        && table.patterns().stream()
                                .noneMatch(pattern ->
                                        index.name().equals(pattern.key().index()))) {
                    double units = table.units(index.name(), Direction.WRITE);
                    assessment
                            .on(table, index.name())
                            .calledFrom(table.sources(index.name(), Direction.WRITE))
                            .restingOn(writes, minWrites)
                            .report(
                                    writes,
                                    "The index took " + count(writes, "write") + ", for " + count(units, "unit")
                                            + ", and was never read.",
                                    "If nothing else reads it, "
                                            + (index instanceof GlobalIndex ? "drop it" : "create the table without it")
                                            + ", which saves "
                                            + assessment.perMillion(
                                                    table, Direction.WRITE, units / (double) writes, "writes")
                                            + " and its storage.");
                }
            }
        }
    }
}
