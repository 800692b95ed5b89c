package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.PartitionKey;
import dev.hotpart.insight.evidence.PatternUsage;
import dev.hotpart.insight.evidence.ResourceLoad;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.sketch.Distinct;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the load on a table or GSI falls on its partition keys, over all access patterns but Scans. */
record KeyMix(
        List<PatternUsage> usages, long calls, long distinctKeys, double units, Map<PartitionKey, Double> unitsByKey) {
    private static final double DOMINANT_SHARE = 0.2;

    /** @param index null for the table, with its LSIs */
    static KeyMix of(TableEvidence table, @Nullable String index, Set<Direction> directions) {
        List<PatternUsage> usages = table.patterns().stream()
                .filter(pattern -> !pattern.isScan())
                .flatMap(pattern -> pattern.usages().stream())
                .filter(usage -> Objects.equals(usage.load().index(), index)
                        && directions.contains(usage.load().direction()))
                .toList();
        Distinct keys = new Distinct(PatternUsage.EXACT_KEYS);
        Map<PartitionKey, Double> unitsByKey = new HashMap<>();
        for (PatternUsage usage : usages) {
            keys.addAll(usage.keys());
            usage.busiestKeys().forEach((key, units) -> unitsByKey.merge(key, units, Double::sum));
        }
        // Many calls of a pattern may miss a sparse index, and say nothing of its keys.
        long calls = usages.stream()
                .collect(toMap(
                        PatternUsage::pattern,
                        usage -> Math.min(usage.accesses(), usage.pattern().calls()),
                        Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        return new KeyMix(
                usages,
                calls,
                keys.count(),
                usages.stream().mapToDouble(PatternUsage::units).sum(),
                unitsByKey);
    }

    /** There must have been some load. */
    PartitionKey busiestKey() {
        return Collections.max(unitsByKey.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    double busiestShare() {
        return unitsByKey.isEmpty() ? 0 : Collections.max(unitsByKey.values()) / units;
    }

    /** The key to blame for a partition that is at its limit, if one stands out. */
    @Nullable
    PartitionKey dominantKey() {
        return busiestShare() >= DOMINANT_SHARE ? busiestKey() : null;
    }

    /** The units that one key spent, with reads and writes apart. */
    Map<ResourceLoad, Double> unitsOf(PartitionKey key) {
        return usages.stream()
                .collect(groupingBy(
                        PatternUsage::load,
                        LinkedHashMap::new,
                        Collectors.summingDouble(usage -> usage.busiestKeys().getOrDefault(key, 0.0))));
    }
}
