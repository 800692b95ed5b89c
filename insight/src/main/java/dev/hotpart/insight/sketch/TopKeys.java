package dev.hotpart.insight.sketch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The heaviest keys of a stream, in bounded memory. It is not thread-safe.
 *
 * <p>This is Space-Saving with eviction in bulk, which keeps a stream of ever new keys cheap: when the table is full
 * its lighter half is evicted. A new key is credited with the weight of the heaviest key evicted, since it may be that
 * key. {@code seen} is a lower bound on a key's weight, and adding {@code credits} gives an upper bound, which decides
 * evictions. A key with more than 2 / capacity of the total is always held.
 */
public final class TopKeys<K> {
    private static final int FIRST_ROOM = 4;

    /** @param weight never too high, and exact for a key that was never evicted */
    public record Entry<K>(K key, double weight) {}

    private final int capacity;
    private final ToLongFunction<K> idOf;

    // Parallel arrays, searched linearly. This runs on every call, and a hash map's cache misses cost more.
    private final List<K> keys = new ArrayList<>();
    private long[] ids = new long[FIRST_ROOM];
    private double[] credits = new double[FIRST_ROOM];
    private double[] seen = new double[FIRST_ROOM];

    private double heaviestEvicted;
    private double total;

    /**
     * @param capacity a few hundred at most
     * @param idOf keys with one id count as one
     */
    public TopKeys(int capacity, ToLongFunction<K> idOf) {
        this.capacity = capacity;
        this.idOf = idOf;
    }

    public void add(K key, double weight) {
        total += weight;
        int place = placeOf(key);
        seen[place] += weight;
    }

    /** Heaviest first. */
    public List<Entry<K>> top(int count) {
        return IntStream.range(0, size())
                .mapToObj(place -> new Entry<>(keys.get(place), seen[place]))
                .sorted(Comparator.<Entry<K>>comparingDouble(Entry::weight).reversed())
                .limit(count)
                .toList();
    }

    /** Exact. */
    public double total() {
        return total;
    }

    public int size() {
        return keys.size();
    }

    private int placeOf(K key) {
        long id = idOf.applyAsLong(key);
        for (int place = 0, size = size(); place < size; place++) {
            if (ids[place] == id) {
                return place;
            }
        }
        makeRoom();
        int place = size();
        keys.add(key);
        ids[place] = id;
        credits[place] = heaviestEvicted;
        seen[place] = 0;
        return place;
    }

    private void makeRoom() {
        if (size() == capacity) {
            evictLighterHalf();
        } else if (size() == ids.length) {
            ids = Arrays.copyOf(ids, 2 * size());
            credits = Arrays.copyOf(credits, 2 * size());
            seen = Arrays.copyOf(seen, 2 * size());
        }
    }

    private void evictLighterHalf() {
        double[] weights = new double[capacity];
        Arrays.setAll(weights, this::mostPossible);
        Arrays.sort(weights);
        heaviestEvicted = weights[(capacity - 1) / 2];
        int kept = 0;
        for (int place = 0; place < capacity; place++) {
            if (mostPossible(place) > heaviestEvicted) {
                keys.set(kept, keys.get(place));
                ids[kept] = ids[place];
                credits[kept] = credits[place];
                seen[kept++] = seen[place];
            }
        }
        keys.subList(kept, capacity).clear();
    }

    private double mostPossible(int place) {
        return credits[place] + seen[place];
    }
}
