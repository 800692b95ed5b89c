package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A transaction of one action does what a plain call would, at twice the price. */
final class NeedlessTransaction extends Rule {
    private final Map<PatternEvidence, Cases> single = new LinkedHashMap<>();
    private final Map<PatternEvidence, Double> tableUnits = new HashMap<>();
    private final Set<PatternEvidence> replayed = new HashSet<>();

    NeedlessTransaction() {
        super("needless-transaction", Severity.NOTE, "A transaction holds one action", Need.TRAFFIC);
    }

    /**
     * A caller's own idempotency token justifies a transaction. An SDK generates one for every transaction, so only a
     * replay in a new invocation shows that the caller set it.
     */
    @Override
    public void observe(Observation seen) {
        // No plain call does what a lone ConditionCheck does.
        if (seen.call().accesses().size() > 1
                || !seen.isTransactional()
                || (seen.intent() instanceof Write write && write.mutation() instanceof Mutation.Check)) {
            return;
        }
        if (seen.access().result() == Access.Result.REPLAYED
                && seen.call().caller().attempt() == 1) {
            replayed.add(seen.pattern());
        } else if (seen.isDone() && !seen.spends().isEmpty()) {
            Cases.in(single, seen.pattern()).add(seen);
            tableUnits.merge(seen.pattern(), seen.spends().get(0).charge().units(), Double::sum);
        }
    }

    @Override
    void assess(Assessment assessment) {
        single.forEach((pattern, cases) -> {
            if (!replayed.contains(pattern)) {
                double units = requireNonNull(tableUnits.get(pattern)) / (double) cases.count();
                assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "transaction")
                                        + " held a single action, which is atomic anyway. A transaction doubles the table's share of the cost.",
                                "Use a plain "
                                        + (pattern.direction() == Direction.READ
                                                ? "strongly consistent GetItem"
                                                : "call with the same condition")
                                        + ": "
                                        + assessment.saving(
                                                pattern.table(),
                                                pattern.direction(),
                                                units,
                                                units / Units.TRANSACTIONAL,
                                                "calls")
                                        + ".");
            }
        });
    }
}
