package dev.hotpart.core.engine;

import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.store.Position;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The sizes of one table's item collections. A copy shares them with its original until either changes. */
final class CollectionSizes {
    /** Collections share 65,536 counters by hash. That bounds memory, and is near enough for a limit of gigabytes. */
    private static final int HASH_SHIFT = 16;

    private static final long LARGE_BYTES = 1 << 20;

    private Map<Long, Long> shared = Map.of();
    private final Map<Long, Long> changes = new HashMap<>();

    synchronized long bytesAt(Position member) {
        long counter = member.hash() >>> HASH_SHIFT;
        return shared.getOrDefault(counter, 0L) + changes.getOrDefault(counter, 0L);
    }

    synchronized void add(Position member, long bytes) {
        changes.merge(member.hash() >>> HASH_SHIFT, bytes, Long::sum);
    }

    /** Those worth storing, as {@link #restore} takes them. */
    synchronized Map<String, Long> large() {
        return Stream.concat(shared.entrySet().stream(), changes.entrySet().stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum))
                .entrySet()
                .stream()
                .filter(counter -> counter.getValue() >= LARGE_BYTES)
                .collect(toMap(counter -> counter.getKey().toString(), Map.Entry::getValue));
    }

    synchronized void restore(Map<String, Long> large) {
        large.forEach((counter, bytes) -> changes.put(Long.valueOf(counter), bytes));
    }

    synchronized CollectionSizes copy() {
        if (!changes.isEmpty()) {
            Map<Long, Long> all = new HashMap<>(shared);
            changes.forEach((counter, bytes) -> all.merge(counter, bytes, Long::sum));
            changes.clear();
            shared = all;
        }
        CollectionSizes copy = new CollectionSizes();
        copy.shared = shared;
        return copy;
    }
}
