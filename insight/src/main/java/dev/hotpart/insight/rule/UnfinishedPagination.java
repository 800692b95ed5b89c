package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A page had a LastEvaluatedKey that the application did not ask for, and no later call resumed from it. */
final class UnfinishedPagination extends Rule {

    private static final int MAX_PAGES_OF_A_READ = 200;
    private static final int MAX_PAGES = 10_000;

    /**
     * Groups the pages that a later call could resume from: those of one partition, or of any Scan, in one direction.
     */
    private record PagedRead(long space, long partition, boolean forward) {}

    private enum Kind {
        FULL,
        EMPTY,
        /** Cut by a hazard, in a read that the application made with no Limit, and so meant to be whole. */
        SHORT_OF_ALL,
        SHORT
    }

    /**
     * @param covered from the page's start through all entries that share its last key
     * @param last the id of its LastEvaluatedKey
     */
    private record OpenPage(
            PatternEvidence pattern, Kind kind, KeyRange covered, int last, long time, String key, CallSite callSite) {}

    private final Threshold grace = threshold("grace", MILLIS, 30_000);
    private final Map<PagedRead, List<OpenPage>> open = new LinkedHashMap<>();
    private int pages;
    private boolean overflowed;

    UnfinishedPagination() {
        super(
                "unfinished-pagination",
                Severity.WARNING,
                "A LastEvaluatedKey is ignored",
                Need.TRAFFIC,
                Need.UNINTERRUPTED_RUN);
    }

    @Override
    public void observe(Observation seen) {
        if (!(seen.intent() instanceof Browse browse)) {
            return;
        }
        if (!open.isEmpty()) {
            open.computeIfPresent(readOf(browse), (read, waiting) -> withoutResumed(waiting, browse));
        }
        if (seen.call().error() == null
                && seen.access().evidence() instanceof Access.PageCounts page
                && page.lastKey() != null
                && (page.itemsReturned() == 0 || page.cut() != Access.Cut.LIMIT)) {
            remember(seen, browse, kindOf(seen, browse, page), page.lastKey());
        }
    }

    private static Kind kindOf(Observation seen, Browse browse, Access.PageCounts page) {
        if (page.itemsReturned() == 0) {
            return Kind.EMPTY;
        }
        if (page.cut() != Access.Cut.INJECTED) {
            return Kind.FULL;
        }
        boolean wantsAll = seen.isLabelled() && !seen.site().isStep() && browse.limit() == Browse.NO_LIMIT;
        return wantsAll ? Kind.SHORT_OF_ALL : Kind.SHORT;
    }

    @Override
    void assess(Assessment assessment) {
        String fix =
                "Call again with ExclusiveStartKey set to the LastEvaluatedKey until there is none, or use the SDK's paginator.";
        abandoned(assessment, Kind.FULL)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "page") + " stopped at the size limit, and the rest was never read"
                                        + cases.example() + ".",
                                fix));
        abandoned(assessment, Kind.EMPTY)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "page")
                                        + " held no match but had a LastEvaluatedKey, and the rest was never read"
                                        + cases.example()
                                        + ". A page ends before its filter runs, so an empty one does not mean that nothing matches.",
                                fix));
        String cutShort = " ended early, as one of large items would, and the rest was never read";
        abandoned(assessment, Kind.SHORT_OF_ALL)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .advisoryIf(true)
                        .report(
                                cases,
                                count(cases.count(), "page") + cutShort + cases.example() + ".",
                                fix + " If the first few items will do, say so with a Limit."));
        abandoned(assessment, Kind.SHORT)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .as(Severity.NOTE)
                        .report(
                                cases,
                                count(cases.count(), "page") + cutShort + cases.example() + ".",
                                fix + " If any one match will do, nothing is wrong."));
    }

    @Override
    Optional<String> overflowCaveat() {
        return overflowed
                ? Optional.of(
                        "There were too many unfinished pages to follow them all, so more may have been ignored than is reported.")
                : Optional.empty();
    }

    private void remember(Observation seen, Browse browse, Kind kind, Item lastKey) {
        PagedRead read = readOf(browse);
        if (pages < MAX_PAGES && open.getOrDefault(read, List.of()).size() < MAX_PAGES_OF_A_READ) {
            OpenPage page = new OpenPage(
                    seen.pattern(),
                    kind,
                    covered(browse, lastKey),
                    lastKey.hashCode(),
                    seen.time(),
                    seen.keyText(),
                    seen.call().caller().callSite());
            open.computeIfAbsent(read, absent -> new ArrayList<>(1)).add(page);
            pages++;
        } else {
            overflowed = true;
        }
    }

    /** Closes the latest page that ended on the call's start key, or else the latest that it starts within. */
    private @Nullable List<OpenPage> withoutResumed(List<OpenPage> waiting, Browse browse) {
        int within = -1;
        int exact = -1;
        int start = Objects.hashCode(browse.startKey());
        for (int i = 0; i < waiting.size(); i++) {
            if (startsWithin(browse, waiting.get(i).covered())) {
                within = i;
                exact = waiting.get(i).last() == start ? i : exact;
            }
        }
        if (within >= 0) {
            waiting.remove(exact >= 0 ? exact : within);
            pages--;
        }
        return waiting.isEmpty() ? null : waiting;
    }

    private Map<PatternEvidence, Cases> abandoned(Assessment assessment, Kind kind) {
        Map<PatternEvidence, Cases> abandoned = new LinkedHashMap<>();
        open.values().stream()
                .flatMap(List::stream)
                .filter(page -> page.kind() == kind && assessment.isAbandoned(page.time(), grace))
                .forEach(page -> Cases.in(abandoned, page.pattern()).add(page.key(), page.callSite()));
        return abandoned;
    }

    /** A Query may also resume by moving the bound of its key condition. */
    private static boolean startsWithin(Browse browse, KeyRange page) {
        if (browse.isScan() && browse.startKey() == null) {
            return false;
        }
        return browse.forward()
                ? page.from().compareTo(browse.range().from()) < 0
                        && browse.range().from().compareTo(page.to()) <= 0
                : page.contains(browse.range().to());
    }

    private static KeyRange covered(Browse browse, Item lastKey) {
        KeyRange range = browse.range();
        Position last = browse.source().key().positionOf(lastKey);
        return browse.forward()
                ? new KeyRange(
                        range.space(), range.from(), last.withSort(last.sort().pastPrefix()))
                : new KeyRange(range.space(), last, range.to());
    }

    private static PagedRead readOf(Browse browse) {
        return new PagedRead(
                browse.source().space(),
                browse.isScan() ? 0 : Ids.ofPartition(browse.range().from()),
                browse.forward());
    }
}
