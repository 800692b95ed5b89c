package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A batch came back with unprocessed items, and the application never sent them again. */
final class DroppedUnprocessed extends Rule {
    private static final int MAX_PENDING = 50_000;

    /**
     * @param content a hash of the write, to tell a resubmission from a different write to the same key
     * @param superseded whether another write to the key has followed
     */
    private record Pending(
            PatternEvidence pattern,
            long time,
            String key,
            int content,
            CallSite callSite,
            long tablesDeletedBefore,
            boolean superseded) {
        Pending supersede() {
            return new Pending(pattern, time, key, content, callSite, tablesDeletedBefore, true);
        }
    }

    private final Threshold grace = threshold("grace", MILLIS, 30_000);
    private final Map<Long, Pending> writes = new LinkedHashMap<>();
    private final Map<Long, Pending> reads = new LinkedHashMap<>();
    private long tablesDeleted;
    private boolean overflowed;

    DroppedUnprocessed() {
        super(
                "dropped-unprocessed",
                Severity.ERROR,
                "Unprocessed items of a batch are never sent again",
                Need.TRAFFIC,
                Need.UNINTERRUPTED_RUN);
    }

    @Override
    public void observe(Observation seen) {
        Map<Long, Pending> pending = seen.intent() instanceof Write ? writes : reads;
        if (isLeftUnprocessed(seen)) {
            overflowed |= pending.size() >= MAX_PENDING;
            if (pending.size() < MAX_PENDING) {
                pending.put(
                        seen.rowId(),
                        new Pending(
                                seen.pattern(),
                                seen.time(),
                                seen.keyText(),
                                contentOf(seen),
                                seen.call().caller().callSite(),
                                tablesDeleted,
                                false));
            }
        } else if (!pending.isEmpty() && seen.itemId() != 0) {
            pending.computeIfPresent(
                    seen.rowId(), (row, left) -> left.content() == contentOf(seen) ? null : left.supersede());
        }
    }

    /**
     * A batch that fails with ResourceNotFoundException has no accesses, so its keys are unknown. It may have
     * resubmitted any recent item that was pending when a table was deleted, so those are forgotten.
     */
    @Override
    public void observeOther(Call call) {
        if (call.operation().equals("DeleteTable") && call.error() == null) {
            tablesDeleted++;
        } else if (call.error() == ErrorType.RESOURCE_NOT_FOUND && isBatch(call)) {
            Stream.of(writes, reads)
                    .forEach(pending -> pending.values()
                            .removeIf(left -> left.tablesDeletedBefore() < tablesDeleted
                                    && !grace.isMetBy(call.time() - left.time())));
        }
    }

    @Override
    void assess(Assessment assessment) {
        abandoned(assessment, writes, false)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "write")
                                        + " came back in UnprocessedItems and never went out again" + cases.example()
                                        + ". The call succeeds all the same, so nothing tells of the loss.",
                                "Send UnprocessedItems again, with a growing pause, until it is empty."));
        abandoned(assessment, writes, true)
                .forEach(
                        (pattern, cases) -> assessment
                                .on(pattern)
                                .as(Severity.NOTE)
                                .report(
                                        cases,
                                        count(cases.count(), "write")
                                                + " came back in UnprocessedItems, and only a different write to the key followed"
                                                + cases.example() + ".",
                                        "Nothing, if the later write was meant to replace it. Otherwise send UnprocessedItems again until it is empty."));
        abandoned(assessment, reads, false)
                .forEach((pattern, cases) -> assessment
                        .on(pattern)
                        .as(Severity.WARNING)
                        .report(
                                cases,
                                count(cases.count(), "key") + " came back in UnprocessedKeys and never went out again"
                                        + cases.example() + ". An item that exists is then taken for missing.",
                                "Ask for UnprocessedKeys again, with a growing pause, until it is empty."));
    }

    @Override
    boolean hasCandidates() {
        return !writes.isEmpty() || reads.values().stream().anyMatch(read -> !read.superseded());
    }

    @Override
    Optional<String> overflowCaveat() {
        return overflowed
                ? Optional.of("Only " + number(MAX_PENDING)
                        + " unprocessed items are followed at once, so more may have been dropped than is reported.")
                : Optional.empty();
    }

    private Map<PatternEvidence, Cases> abandoned(
            Assessment assessment, Map<Long, Pending> pending, boolean superseded) {
        Map<PatternEvidence, Cases> abandoned = new LinkedHashMap<>();
        for (Pending left : pending.values()) {
            if (left.superseded() == superseded && assessment.isAbandoned(left.time(), grace)) {
                Cases.in(abandoned, left.pattern()).add(left.key(), left.callSite());
            }
        }
        return abandoned;
    }

    private static boolean isLeftUnprocessed(Observation seen) {
        Access.Result result = seen.access().result();
        return (result == Access.Result.UNPROCESSED || result == Access.Result.THROTTLED)
                && seen.call().error() == null
                && isBatch(seen.call());
    }

    private static boolean isBatch(Call call) {
        return call.traits().canLeaveUnprocessed();
    }

    private static int contentOf(Observation seen) {
        return seen.intent() instanceof Write write ? write.mutation().hashCode() : 0;
    }
}
