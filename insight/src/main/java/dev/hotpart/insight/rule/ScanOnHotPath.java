package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;
import static java.util.function.Predicate.not;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Scan answers requests. Where calls have no label, only a filtered one that is run again and again counts. */
final class ScanOnHotPath extends Rule {
    /** A filter that keeps nearly everything is a test's clean-up, and no index would help it. */
    private static final double NEARLY_ALL = 0.9;

    private static final double UNITS_A_GB = Units.read(1L << 30, false);

    private final ScanningLines lines = new ScanningLines();
    private final Threshold minStarts = threshold("min-starts", COUNT, 5);
    private final Map<PatternEvidence, Cases> starts = new LinkedHashMap<>();

    ScanOnHotPath() {
        super("scan-on-hot-path", Severity.WARNING, "A Scan is run again and again, or to find one item", Need.TRAFFIC);
    }

    @Override
    public Span span() {
        return Span.EACH_AND_ALL;
    }

    /** A pass starts once, in its first segment, however many pages and segments it has. */
    @Override
    public void observe(Observation seen) {
        if (seen.intent() instanceof Browse browse
                && browse.isScan()
                && browse.startKey() == null
                && browse.range().from().hash() == 0
                && seen.isDone()) {
            if (seen.isLabelled()) {
                lines.started(seen, browse);
            } else if (browse.filter() != null) {
                Cases.in(starts, seen.pattern()).add(seen);
            }
        } else if (seen.isLabelled() && !seen.pattern().isScan()) {
            lines.sawOther(seen);
        }
    }

    @Override
    void assess(Assessment assessment) {
        starts.forEach((pattern, cases) -> {
            boolean keepsNearlyAll =
                    pattern.items() > 0 && (double) pattern.itemsReturned() >= NEARLY_ALL * (double) pattern.items();
            if (minStarts.isMetBy(cases.count()) && pattern.filter() != null && !keepsNearlyAll) {
                report(assessment, pattern, pattern.filter(), cases);
            }
        });
        lines.answeringRequests()
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .advisoryIf(true)
                        .report(
                                cases,
                                "It started " + count(cases.count(), "time") + ", as if to answer a request. "
                                        + costOf(pattern) + ": " + number(UNITS_A_GB)
                                        + " read units or more for each GB.",
                                query(pattern.table().definition(), pattern.filter()) + "."));
    }

    private void report(Assessment assessment, PatternEvidence pattern, Filter filter, Cases cases) {
        long passes = cases.count();
        double units = pattern.units(Direction.READ) / (double) passes;
        double fewer = pattern.unitsIfReading(
                (double) pattern.itemsReturned() / (double) Math.max(1, pattern.items()), passes);
        assessment
                .on(pattern)
                .restingOn(passes, minStarts)
                .report(
                        cases,
                        "It started " + count(passes, "time") + ", and read " + count(pattern.items(), "item")
                                + " to return "
                                + number(pattern.itemsReturned()) + ". " + costOf(pattern) + ": "
                                + count(units, "read unit")
                                + " here, and " + number(UNITS_A_GB) + " or more for each GB.",
                        query(pattern.table().definition(), filter)
                                + (fewer < units
                                        ? ": "
                                                + assessment.saving(
                                                        pattern.table(), Direction.READ, units, fewer, "passes")
                                        : "")
                                + ".");
    }

    private static String costOf(PatternEvidence pattern) {
        return "Each pass pays for the whole " + (pattern.key().index() == null ? "table" : "index");
    }

    private static String query(Table table, @Nullable Filter given) {
        // A library tells its entities apart by marks of its own, and by the start of a key. No new index helps with
        // those.
        Filter filter = given == null
                ? new Filter(List.of(), List.of())
                : new Filter(
                        given.equalities().stream()
                                .filter(name -> !name.startsWith("_"))
                                .toList(),
                        given.ranges().stream()
                                .filter(name -> table.payers().stream()
                                        .noneMatch(keyed -> keyed.key().contains(name)))
                                .toList());
        Optional<Keyed> existing =
                table.payers().stream().filter(filter::givesPartitionKeyOf).findFirst();
        if (existing.isPresent()) {
            return "Query "
                    + (existing.get() instanceof Index
                            ? "the index " + existing.get().name()
                            : "the table") + ", which is keyed on " + Names.partitionKey(existing.get());
        }
        // A key with few values would only trade this finding for low-cardinality-key.
        List<String> varied =
                filter.equalities().stream().filter(not(Words::isCategory)).toList();
        if (varied.isEmpty() && !filter.equalities().isEmpty()) {
            return "Add a GSI whose key joins " + Names.quoted(filter.equalities())
                    + " to an id that the request knows, or to a shard suffix (#0 to #9), and query it";
        }
        if (!varied.isEmpty()) {
            return "Add a GSI on " + Names.quoted(varied)
                    + (filter.ranges().isEmpty()
                            ? ""
                            : ", sorted by " + Names.quoted(filter.ranges().get(0))) + ", and query it";
        }
        return filter.ranges().isEmpty()
                ? "Key the table or a GSI on what the request knows, and query that. If it wants only a few of the items, give those an attribute and read a sparse GSI on it"
                : "Add a GSI sorted by " + Names.quoted(filter.ranges().get(0))
                        + ", under a few fixed shard keys, and query those";
    }
}
