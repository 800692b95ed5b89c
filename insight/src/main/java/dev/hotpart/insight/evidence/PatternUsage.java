package dev.hotpart.insight.evidence;

import static java.util.stream.Collectors.toMap;

import dev.hotpart.insight.sketch.Distinct;
import dev.hotpart.insight.sketch.TopKeys;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one access pattern spent on a table or one of its indexes, and under which partition keys. */
public final class PatternUsage {
    public static final int EXACT_KEYS = 256;
    private static final int TRACKED_KEYS = 32;

    private final PatternEvidence pattern;
    private final @Nullable String index;
    private final ResourceLoad load;
    private final Distinct keys = new Distinct(EXACT_KEYS);
    private final TopKeys<PartitionKey> busiest = new TopKeys<>(TRACKED_KEYS, PartitionKey::id);
    private double units;
    private long accesses;
    private long lastAccess;

    PatternUsage(PatternEvidence pattern, @Nullable String index, ResourceLoad load) {
        this.pattern = pattern;
        this.index = index;
        this.load = load;
    }

    void add(long access, PartitionKey key, double spent) {
        accesses += access == lastAccess ? 0 : 1;
        lastAccess = access;
        units += spent;
        keys.add(key.id());
        busiest.add(key, spent);
    }

    public PatternEvidence pattern() {
        return pattern;
    }

    /** Null for the table. */
    public @Nullable String index() {
        return index;
    }

    public ResourceLoad load() {
        return load;
    }

    public double units() {
        return units;
    }

    /** How many items or pages were charged. */
    public long accesses() {
        return accesses;
    }

    public Distinct keys() {
        return keys;
    }

    /** A lower bound on the units of each of the busiest keys. */
    public Map<PartitionKey, Double> busiestKeys() {
        return busiest.top(TRACKED_KEYS).stream().collect(toMap(TopKeys.Entry::key, TopKeys.Entry::weight));
    }

    double busiestKeyUnits() {
        return Math.max(
                units / (double) keys.count(), Collections.max(busiestKeys().values()));
    }
}
