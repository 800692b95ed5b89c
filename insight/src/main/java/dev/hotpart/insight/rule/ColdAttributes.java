package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.NUMBER;
import static dev.hotpart.insight.rule.Threshold.Unit.SHARE;
import static dev.hotpart.insight.text.Figures.bytes;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Get;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.expression.DocumentPath;
import dev.hotpart.core.item.Item;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Frequent calls use a small part of an item, and pay for all of it. */
final class ColdAttributes extends Rule {
    private static final class Calls {
        private final Cases cases = new Cases();
        private long bytes;
        private long bytesUsed;
        private double units;
        private double unitsIfSplit;
        private String cold = "";
    }

    private final Threshold minCalls = threshold("min-calls", COUNT, 50);
    private final Threshold minUnits = threshold("min-units", NUMBER, 3);
    private final Threshold maxShare = threshold("max-share", SHARE, 0.25);
    private final Map<PatternEvidence, Calls> patterns = new LinkedHashMap<>();

    ColdAttributes() {
        super("cold-attributes", Severity.NOTE, "Calls pay for attributes that they do not use", Need.TRAFFIC);
    }

    /** The threshold is in write units even for reads, so that it stands for the same item size in both. */
    @Override
    public Span span() {
        return Span.EACH_AND_ALL;
    }

    @Override
    public void observe(Observation seen) {
        Item item = seen.isDone() ? seen.after() : null;
        List<DocumentPath> paths =
                item != null && minUnits.isMetBy(Units.write(item.size())) ? pathsUsedBy(seen.intent()) : List.of();
        if (item == null || paths.isEmpty()) {
            return;
        }
        Map<String, Integer> unused = Attributes.sizes(item);
        seen.intent().table().key().names().forEach(unused::remove);
        paths.forEach(path -> unused.remove(path.attribute()));
        int used = item.size() - unused.values().stream().mapToInt(size -> size).sum();
        double units = unitsFor(seen, item.size());
        if (used <= maxShare.value() * item.size() && unitsFor(seen, used) < units) {
            Calls calls = patterns.computeIfAbsent(seen.pattern(), first -> new Calls());
            calls.cold = calls.bytes == 0 ? Attributes.largest(unused).getKey() : calls.cold;
            calls.cases.add(seen);
            calls.bytes += item.size();
            calls.bytesUsed += used;
            calls.units += units;
            calls.unitsIfSplit += unitsFor(seen, used);
        }
    }

    @Override
    void assess(Assessment assessment) {
        patterns.forEach((pattern, calls) -> {
            double times = (double) calls.cases.count();
            if (minCalls.isMetBy(times)) {
                assessment
                        .on(pattern)
                        .report(
                                calls.cases,
                                count(times, "call") + " used " + bytes((double) calls.bytesUsed / times)
                                        + " of an item of " + bytes((double) calls.bytes / times)
                                        + calls.cases.example() + ". Each pays for the whole item.",
                                "Move " + calls.cold + " to an item of its own under the same partition key: "
                                        + assessment.saving(
                                                pattern.table(),
                                                pattern.direction(),
                                                calls.units / times,
                                                calls.unitsIfSplit / times,
                                                "calls")
                                        + ".");
            }
        });
    }

    private static List<DocumentPath> pathsUsedBy(Intent intent) {
        if (intent instanceof Write write && write.mutation() instanceof Mutation.Modify modify) {
            return modify.update().targets();
        }
        return intent instanceof Get get && get.projection() != null
                ? get.projection().paths()
                : List.of();
    }

    private static double unitsFor(Observation seen, int bytes) {
        return seen.intent() instanceof Write ? Units.write(bytes) : Units.read(bytes, seen.isStrongRead());
    }
}
