package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A batch came back with unprocessed items, and the application never sent them again. */
final class DroppedUnprocessed extends Rule {
    private static final int MAX_PENDING = 50_000;

    /** What has happened to the key since. */
    private enum Sequel {
        NOTHING,
        /** A different write, which may have been meant to replace it. */
        SUPERSEDED,
        /** A call that seems to be a later test's, since other work came between. */
        LATER_CALL,
        ANOTHER_TEST
    }

    /**
     * @param content a hash of the write, to tell a resubmission from a different write to the same key
     * @param processedKey see {@link Writes#processedKeyOf}
     * @param otherWorkBefore the count of other work when it was left
     */
    private record Pending(
            PatternEvidence pattern,
            long time,
            String key,
            int content,
            CallSite callSite,
            long tablesDeletedBefore,
            int processedKey,
            long otherWorkBefore,
            Sequel sequel) {
        Pending followedBy(Sequel next) {
            return new Pending(
                    pattern, time, key, content, callSite, tablesDeletedBefore, processedKey, otherWorkBefore, next);
        }
    }

    /** The writes, or the reads. */
    private static final class Side {
        final Map<Long, Pending> pending = new LinkedHashMap<>();

        /** Those that nothing can now excuse. */
        final Map<Sequel, Map<PatternEvidence, Cases>> dropped = new EnumMap<>(Sequel.class);

        /** Counts what a loop that resubmits would not do, and a test's assertions or clean-up would. */
        long otherWork;
    }

    private final Threshold grace = threshold("grace", MILLIS, 30_000);
    private final Side writes = new Side();
    private final Side reads = new Side();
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
        boolean isWrite = seen.intent() instanceof Write;
        Side side = isWrite ? writes : reads;
        Pending earlier = side.pending.isEmpty() || seen.itemId() == 0 ? null : side.pending.remove(seen.rowId());
        if (earlier != null) {
            follow(side, earlier, seen);
        }
        if (Writes.isLeftUnprocessed(seen)) {
            remember(side, seen);
        } else if (earlier == null) {
            boolean isDelete = seen.intent() instanceof Write write && write.mutation() instanceof Mutation.Delete;
            writes.otherWork += !isWrite || isDelete ? 1 : 0;
            reads.otherWork += isWrite ? 1 : 0;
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
        } else if (call.error() == ErrorType.RESOURCE_NOT_FOUND && call.traits().canLeaveUnprocessed()) {
            Stream.of(writes, reads)
                    .forEach(side -> side.pending
                            .values()
                            .removeIf(left -> left.tablesDeletedBefore() < tablesDeleted
                                    && !grace.isMetBy(call.time() - left.time())));
        }
    }

    @Override
    void assess(Assessment assessment) {
        for (Sequel sequel : Sequel.values()) {
            casesOf(writes, sequel, assessment)
                    .forEach((pattern, cases) -> reportWrites(assessment.on(pattern), sequel, cases));
            casesOf(reads, sequel, assessment)
                    .forEach((pattern, cases) -> assessment
                            .on(pattern)
                            .as(Severity.WARNING)
                            .advisoryIf(sequel != Sequel.NOTHING)
                            .report(
                                    cases,
                                    count(cases.count(), "key") + " came back in UnprocessedKeys and " + fateOf(sequel)
                                            + cases.example() + ". An item that exists is then taken for missing.",
                                    "Ask for UnprocessedKeys again, with a growing pause, until it is empty."));
        }
    }

    @Override
    Optional<String> overflowCaveat() {
        return overflowed
                ? Optional.of("Only " + number(MAX_PENDING)
                        + " unprocessed items are followed at once, so more may have been dropped than is reported.")
                : Optional.empty();
    }

    private static void reportWrites(FindingDraft draft, Sequel sequel, Cases cases) {
        String seen = count(cases.count(), "write") + " came back in UnprocessedItems";
        if (sequel == Sequel.SUPERSEDED) {
            draft.as(Severity.NOTE)
                    .report(
                            cases,
                            seen + ", and only a different write to the key followed" + cases.example() + ".",
                            "Nothing, if the later write was meant to replace it. Otherwise send UnprocessedItems again until it is empty.");
        } else {
            draft.as(sequel == Sequel.LATER_CALL ? Severity.WARNING : Severity.ERROR)
                    .advisoryIf(sequel != Sequel.NOTHING)
                    .report(
                            cases,
                            seen + " and " + fateOf(sequel) + cases.example()
                                    + ". The call succeeds all the same, so nothing tells of the loss.",
                            "Send UnprocessedItems again, with a growing pause, until it is empty.");
        }
    }

    private static String fateOf(Sequel sequel) {
        return sequel == Sequel.LATER_CALL
                ? "had not gone out again when the caller went on to other work"
                : "never went out again";
    }

    private void remember(Side side, Observation seen) {
        overflowed |= side.pending.size() >= MAX_PENDING;
        if (side.pending.size() < MAX_PENDING) {
            side.pending.put(
                    seen.rowId(),
                    new Pending(
                            seen.pattern(),
                            seen.time(),
                            seen.keyText(),
                            contentOf(seen),
                            seen.site(),
                            tablesDeleted,
                            Writes.processedKeyOf(seen.call()),
                            side.otherWork,
                            Sequel.NOTHING));
        }
    }

    /** Decides what a later call on the same key means. */
    private static void follow(Side side, Pending left, Observation seen) {
        boolean isSame = left.content() == contentOf(seen);
        Sequel sequel;
        if (!Objects.equals(left.callSite().test(), seen.site().test())) {
            sequel = Sequel.ANOTHER_TEST;
        } else if (!seen.isLabelled()
                && side.otherWork > left.otherWorkBefore()
                && !(isSame && Writes.isBatchWithout(seen.call(), left.processedKey()))) {
            sequel = Sequel.LATER_CALL;
        } else {
            if (!isSame) {
                side.pending.put(seen.rowId(), left.followedBy(Sequel.SUPERSEDED));
            }
            return;
        }
        if (left.sequel() == Sequel.NOTHING) {
            Cases.in(side.dropped.computeIfAbsent(sequel, first -> new LinkedHashMap<>()), left.pattern())
                    .add(left.key(), left.callSite());
        }
    }

    private Map<PatternEvidence, Cases> casesOf(Side side, Sequel sequel, Assessment assessment) {
        Map<PatternEvidence, Cases> cases = new LinkedHashMap<>(side.dropped.getOrDefault(sequel, Map.of()));
        for (Pending left : side.pending.values()) {
            if (left.sequel() == sequel && assessment.isAbandoned(left.time(), grace)) {
                Cases.in(cases, left.pattern()).add(left.key(), left.callSite());
            }
        }
        return cases;
    }

    private static int contentOf(Observation seen) {
        return seen.intent() instanceof Write write ? Writes.contentOf(write) : 0;
    }
}
