package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.rule.Threshold.Unit.SHARE;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;
import static dev.hotpart.insight.text.Figures.percent;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PartitionKey;
import dev.hotpart.insight.evidence.PatternUsage;
import dev.hotpart.insight.evidence.ResourceLoad;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.sketch.TopKeys;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One partition key takes a large share of a table's or GSI's load, or more than a partition can serve. */
final class HotKey extends Rule {
    private static final int KEYS_A_SECOND = 16;
    private static final int PARTITIONS_TO_PLAN_FOR = 10;
    private static final List<Set<Direction>> MIXES =
            List.of(Set.of(Direction.WRITE), Set.of(Direction.READ), Set.of(Direction.values()));

    /** Consecutive seconds in which one key was above a partition's limit. */
    private record Overload(PartitionKey key, long lastSecond, long seconds, double units) {}

    private final Threshold minCalls = threshold("min-calls", COUNT, 500);
    private final Threshold minKeys = threshold("min-keys", COUNT, 20);
    private final Threshold share = threshold("share", SHARE, 0.2);
    private final Threshold sustained = threshold("sustained", MILLIS, 10_000);
    private final Map<ResourceLoad, BusiestKeyTracker> trackers = new LinkedHashMap<>();

    HotKey() {
        super("hot-key", Severity.WARNING, "One partition key takes too much of the load", Need.TRAFFIC);
    }

    static String remedy(Direction direction, String shards) {
        return direction == Direction.WRITE
                ? "Spread its writes over " + shards + " shards, with a suffix on the key, and read them all."
                : "Cache what is read under it, or spread it over " + shards + " shards or copies.";
    }

    @Override
    public void observe(Observation seen) {
        if (seen.pattern().isScan()) {
            return;
        }
        for (Observation.Spend spend : seen.spends()) {
            tracker(spend.load()).add(spend.key(), spend.charge().units(), seen.time());
        }
        if (seen.access().result() == Access.Result.THROTTLED && seen.counts()) {
            addRefused(seen);
        }
    }

    @Override
    void assess(Assessment assessment) {
        trackers.forEach((load, tracker) -> {
            Overload overload = tracker.longest();
            if (overload != null && sustained.isMetBy(1_000 * overload.seconds())) {
                double rate = overload.units() / (double) overload.seconds();
                assessment
                        .on(load.table(), load.index())
                        .withKeys(List.of(overload.key().toString()))
                        .calledFrom(load.table().sources(load.index(), load.direction()))
                        .report(
                                overload.seconds(),
                                overload.key() + " asked for " + number(rate) + " " + Names.of(load.direction())
                                        + " units a second for " + count(overload.seconds(), "second")
                                        + ". One partition serves " + number(load.partitionLimit())
                                        + ", whatever the table's capacity.",
                                remedy(load.direction(), number(Math.ceil(rate / load.partitionLimit())) + " or more"));
            }
        });
        for (ResourceLoad load : trackers.keySet()) {
            MIXES.stream()
                    .map(directions -> KeyMix.of(load.table(), load.index(), directions))
                    .filter(mix -> minCalls.isMetBy(mix.calls())
                            && minKeys.isMetBy(mix.distinctKeys())
                            && mix.units() > 0
                            && share.isMetBy(mix.busiestShare()))
                    .findFirst()
                    .ifPresent(mix -> assess(assessment, mix));
        }
    }

    private void assess(Assessment assessment, KeyMix mix) {
        PartitionKey key = mix.busiestKey();
        Map<ResourceLoad, Double> units = mix.unitsOf(key);
        Map.Entry<ResourceLoad, Double> first = Collections.max(
                units.entrySet(),
                Comparator.comparingDouble(
                        load -> load.getValue() / load.getKey().partitionLimit()));
        ResourceLoad load = first.getKey();
        double rate = load.partitionLimit() * (double) mix.calls() / first.getValue();
        assessment
                .on(load.table(), load.index())
                .withKeys(List.of(key.toString()))
                .calledFrom(load.table().sources(load.index(), load.direction()))
                .restingOn(mix.calls(), minCalls)
                .report(
                        mix.calls(),
                        key + " took " + percent(mix.busiestShare()) + " of the "
                                + (units.size() == 1 ? Names.of(load.direction()) + " " : "") + "units of "
                                + count(mix.calls(), "call") + " to " + count(mix.distinctKeys(), "key")
                                + ". This mix throttles at " + number(rate)
                                + " calls a second, whatever the table's capacity.",
                        remedy(load.direction(), number(PARTITIONS_TO_PLAN_FOR)) + " That lifts its limit to "
                                + number(PARTITIONS_TO_PLAN_FOR * rate) + " calls a second; each shard adds "
                                + number(rate) + ".");
    }

    /** A throttled access is charged nothing, so its demand is estimated as the mean of its pattern. */
    private void addRefused(Observation seen) {
        Intent intent = seen.intent();

        ResourceLoad load = seen.table().load(intent.source(), intent.direction());
        for (PatternUsage usage : seen.pattern().usages()) {
            if (usage.load().equals(load)) {
                tracker(load).add(PartitionKey.of(intent), usage.units() / (double) usage.accesses(), seen.time());
            }
        }
    }

    private BusiestKeyTracker tracker(ResourceLoad load) {
        return trackers.computeIfAbsent(load, BusiestKeyTracker::new);
    }

    /** Follows the busiest key of one {@link ResourceLoad} from second to second. */
    private static final class BusiestKeyTracker {
        private final double limit;
        private TopKeys<PartitionKey> keys = new TopKeys<>(KEYS_A_SECOND, PartitionKey::id);
        private long second;
        private @Nullable Overload current;
        private @Nullable Overload longest;

        BusiestKeyTracker(ResourceLoad load) {
            limit = load.partitionLimit();
        }

        void add(PartitionKey key, double units, long time) {
            if (time / 1_000 > second) {
                longest = longest();
                current = withThisSecond();
                second = time / 1_000;
                keys = new TopKeys<>(KEYS_A_SECOND, PartitionKey::id);
            }
            keys.add(key, units);
        }

        @Nullable
        Overload longest() {
            Overload latest = withThisSecond();
            return latest != null && (longest == null || latest.seconds() > longest.seconds()) ? latest : longest;
        }

        private @Nullable Overload withThisSecond() {
            List<TopKeys.Entry<PartitionKey>> above = keys.total() <= limit
                    ? List.of()
                    : keys.top(KEYS_A_SECOND).stream()
                            .filter(key -> key.weight() > limit)
                            .toList();
            for (TopKeys.Entry<PartitionKey> key : above) {
                if (current != null
                        && current.lastSecond() == second - 1
                        && current.key().equals(key.key())) {
                    return new Overload(key.key(), second, current.seconds() + 1, current.units() + key.weight());
                }
            }
            return above.isEmpty()
                    ? null
                    : new Overload(above.get(0).key(), second, 1, above.get(0).weight());
        }
    }
}
