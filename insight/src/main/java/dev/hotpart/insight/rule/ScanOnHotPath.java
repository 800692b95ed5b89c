package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Index;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.evidence.Filter;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The same filtered Scan is run again and again. */
final class ScanOnHotPath extends Rule {
    private final Threshold minStarts = threshold("min-starts", COUNT, 5);
    private final Map<PatternEvidence, Cases> starts = new LinkedHashMap<>();

    ScanOnHotPath() {
        super("scan-on-hot-path", Severity.WARNING, "A filtered Scan is run again and again", Need.TRAFFIC);
    }

    /** A pass starts once, in its first segment, however many pages and segments it has. */
    @Override
    public Span span() {
        return Span.EACH_AND_ALL;
    }

    @Override
    public void observe(Observation seen) {
        if (seen.intent() instanceof Browse browse
                && browse.isScan()
                && browse.filter() != null
                && browse.startKey() == null
                && browse.range().from().hash() == 0
                && seen.isDone()) {
            Cases.in(starts, seen.pattern()).add(seen);
        }
    }

    @Override
    void assess(Assessment assessment) {
        starts.forEach((pattern, cases) -> {
            long passes = cases.count();
            if (minStarts.isMetBy(passes) && pattern.filter() != null) {
                double units = pattern.units(Direction.READ) / (double) passes;
                double fewer = pattern.unitsIfReading(
                        (double) pattern.itemsReturned() / (double) Math.max(1, pattern.items()), passes);
                assessment
                        .on(pattern)
                        .report(
                                cases,
                                "It started " + count(passes, "time") + ", and read " + count(pattern.items(), "item")
                                        + " to return " + number(pattern.itemsReturned())
                                        + ". Each pass pays for the whole "
                                        + (pattern.key().index() == null ? "table: " : "index: ")
                                        + count(units, "read unit")
                                        + " here, and " + number(Units.read(1L << 30, false)) + " or more for each GB.",
                                query(pattern.table().definition(), pattern.filter())
                                        + (fewer < units
                                                ? ": "
                                                        + assessment.saving(
                                                                pattern.table(), Direction.READ, units, fewer, "passes")
                                                : "")
                                        + ".");
            }
        });
    }

    private static String query(Table table, Filter filter) {
        Optional<Keyed> existing =
                table.payers().stream().filter(filter::givesPartitionKeyOf).findFirst();
        if (existing.isPresent()) {
            return "Query "
                    + (existing.get() instanceof Index
                            ? "the index " + existing.get().name()
                            : "the table") + ", which is keyed on " + Names.partitionKey(existing.get());
        }
        if (!filter.equalities().isEmpty()) {
            return "Add a GSI on " + Names.quoted(filter.equalities())
                    + (filter.ranges().isEmpty()
                            ? ""
                            : ", sorted by " + Names.quoted(filter.ranges().get(0))) + ", and query it";
        }
        return filter.ranges().isEmpty()
                ? "Give only the matching items an attribute, key a sparse GSI on it, and read that"
                : "Add a GSI sorted by " + Names.quoted(filter.ranges().get(0))
                        + ", under a few fixed shard keys, and query those";
    }
}
