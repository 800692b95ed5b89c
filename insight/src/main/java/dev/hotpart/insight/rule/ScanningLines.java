package dev.hotpart.insight.rule;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.expression.KeyClause;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.sketch.Recent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells the application's lines that scan to answer a request from those that scan as a job does, now and then. */
final class ScanningLines {
    private static final int MOST_LINES = 1_000;
    private static final int MOST_TESTS = 16;

    /** A test may run a job twice, to see that the second run finds nothing to do. */
    private static final int STARTS_OF_A_REQUEST = 3;

    private record Line(PatternEvidence pattern, @Nullable String place) {}

    private static final class Passes {
        final Cases starts = new Cases();
        final Map<Optional<String>, Integer> startsByTest = new Recent<>(MOST_TESTS);
        int sought;
        long writesBefore = -1;
        boolean answersRequests;
        boolean cleansUp;
    }

    private final Map<Line, Passes> lines = new Recent<>(MOST_LINES);
    private @Nullable Passes lastUnfiltered;
    private @Nullable EarlierCall lastStart;
    private long writes;

    void started(Observation seen, Browse browse) {
        // Without a filter, a page of a set size and a sparse index both cost only what they return.
        boolean isBounded = browse.filter() == null
                && (browse.limit() != Browse.NO_LIMIT || browse.source() instanceof GlobalIndex);
        if (isBounded || seen.site().isStep() || !seen.counts()) {
            return;
        }
        Passes passes =
                lines.computeIfAbsent(new Line(seen.pattern(), seen.site().text()), first -> new Passes());
        List<KeyClause> sought = soughtBy(browse);
        int inThisTest =
                passes.startsByTest.merge(Optional.ofNullable(seen.site().test()), 1, Integer::sum);
        boolean seeksAnother = passes.starts.count() > 0 && !sought.isEmpty() && sought.hashCode() != passes.sought;
        boolean repeatsForNothing = inThisTest > 1 && passes.writesBefore == writes;
        passes.answersRequests |=
                seeksAnother || repeatsForNothing || inThisTest >= STARTS_OF_A_REQUEST || isLookUp(browse, sought);
        passes.starts.add(seen);
        passes.sought = sought.hashCode();
        passes.writesBefore = writes;
        lastUnfiltered = sought.isEmpty() ? passes : null;
        lastStart = EarlierCall.of(seen);
    }

    void wrote(Observation seen) {
        writes++;
        if (lastUnfiltered != null && lastStart != null && lastStart.mayLeadTo(seen) && seen.after() == null) {
            lastUnfiltered.cleansUp = true;
        }
        lastUnfiltered = null;
    }

    Map<PatternEvidence, Cases> answeringRequests() {
        Map<PatternEvidence, Cases> found = new LinkedHashMap<>();
        lines.forEach((line, passes) -> {
            if (passes.answersRequests && !passes.cleansUp) {
                Cases.in(found, line.pattern()).addAll(passes.starts);
            }
        });
        return found;
    }

    /** The values that the filter wants, less those by which a library tells its entities apart. */
    private static List<KeyClause> soughtBy(Browse browse) {
        return browse.filter() == null
                ? List.of()
                : browse.filter().conjuncts().stream()
                        .map(KeyClause::of)
                        .filter(clause -> clause != null
                                && clause.operator() == KeyClause.Operator.EQ
                                && !clause.attribute().startsWith("_"))
                        .toList();
    }

    /** No job scans a table for one email address, or for what a key would find. */
    private static boolean isLookUp(Browse browse, List<KeyClause> sought) {
        return sought.stream()
                .map(KeyClause::attribute)
                .anyMatch(attribute -> Words.endsIn(attribute, Words.IDENTITIES)
                        || Words.endsIn(attribute, Words.UNIQUES)
                        || browse.table().key().partition().stream()
                                .anyMatch(key -> key.name().equals(attribute)));
    }
}
