package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.SHARE;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.percent;

import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.Filter;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;

/** A Query pays for many items that its filter then throws away. */
final class WastefulFilter extends Rule {
    private final Threshold minItems = threshold("min-items", COUNT, 100);
    private final Threshold share = threshold("share", SHARE, 0.5);

    WastefulFilter() {
        super("wasteful-filter", Severity.WARNING, "A Query's filter discards most of what it reads", Need.TRAFFIC);
    }

    @Override
    public Span span() {
        return Span.EACH_AND_ALL;
    }

    @Override
    void assess(Assessment assessment) {
        for (PatternEvidence pattern : assessment.patterns()) {
            Filter filter = pattern.filter();
            double kept = (double) pattern.itemsReturned() / (double) Math.max(1, pattern.items());
            if (filter != null && !pattern.isScan() && minItems.isMetBy(pattern.items()) && 1 - kept > share.value()) {
                double units = pattern.units(Direction.READ) / (double) pattern.calls();
                double fewer = pattern.unitsIfReading(kept, pattern.calls());
                String key = filter.attributes().isEmpty()
                        ? "Key a sparse GSI on an attribute that only the matching items have"
                        : "Put " + Names.quoted(filter.attributes())
                                + " in the sort key, of the table or of an index, and move the test into the key condition";
                assessment
                        .on(pattern)
                        .restingOn(pattern.items(), minItems)
                        .report(
                                pattern.calls(),
                                count(pattern.calls(), "call") + " read " + count(pattern.items(), "item")
                                        + " and discarded " + percent(1 - kept)
                                        + " of them. What a filter discards is paid for.",
                                key
                                        + (fewer < units
                                                ? ": "
                                                        + assessment.saving(
                                                                pattern.table(), Direction.READ, units, fewer, "calls")
                                                : "")
                                        + ".");
            }
        }
    }
}
