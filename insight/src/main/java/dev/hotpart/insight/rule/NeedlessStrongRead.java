package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.sketch.Slots;
import dev.hotpart.insight.text.Figures;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads pay double for consistency, on items that nobody has just written. */
final class NeedlessStrongRead extends Rule {
    private final Threshold minReads = threshold("min-reads", COUNT, 100);
    private final Threshold settled = threshold("settled", MILLIS, 5_000);
    /** When each item, partition and table was last written. A collision only makes a read look needed. */
    private final Slots written = new Slots();

    private final Map<PatternEvidence, Cases> needless = new LinkedHashMap<>();
    private final Map<PatternEvidence, Cases> needed = new HashMap<>();

    NeedlessStrongRead() {
        super(
                "needless-strong-read",
                Severity.NOTE,
                "Strongly consistent reads of items that are not changing",
                Need.TRAFFIC);
    }

    @Override
    public void observe(Observation seen) {
        Write write = seen.applied();
        long table = Ids.mix(0, seen.intent().table().space());
        if (write != null) {
            written.put(seen.rowId(), seen.time());
            written.put(Ids.mix(table, write.key().row().position().hash()), seen.time());
            written.put(table, seen.time());
        } else if (seen.isDone() && seen.isStrongRead() && !seen.isTransactional()) {
            long read = !(seen.intent() instanceof Browse browse)
                    ? seen.rowId()
                    : browse.isScan()
                            ? table
                            : Ids.mix(table, browse.range().from().hash());
            Cases.in(
                            settled.isMetBy(seen.time() - written.getIgnoringCollisions(read)) ? needless : needed,
                            seen.pattern())
                    .add(seen);
        }
    }

    /** A pattern that often reads what was just written needs its consistency, however often it does not. */
    @Override
    void assess(Assessment assessment) {
        needless.forEach((pattern, cases) -> {
            if (minReads.isMetBy(cases.count())
                    && cases.count()
                            > 9 * needed.getOrDefault(pattern, new Cases()).count()) {
                assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "strongly consistent read")
                                        + " found items that had not been written for "
                                        + Figures.duration(settled.value()) + " or more.",
                                "Unless the caller must see a write from the last second, drop ConsistentRead. That halves the cost, and saves at least "
                                        + assessment.perMillion(pattern.table(), Direction.READ, 0.5, "reads") + ".");
            }
        });
    }
}
