package dev.hotpart.simulator.run;

import dev.hotpart.core.item.KeyHash;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.simulator.workload.Keys;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * Where calls to some keys fall among the {@link Points}. The busiest keys are hashed as the server hashes them. The
 * rest are each too small to matter, and are spread evenly, so the cost does not grow with the number of keys.
 *
 * <p>A rising sort key is modelled as one point after all its key's items, since no split among them ever divides its
 * writes.
 */
final class KeySpread {
    private static final int MOST_HASHED = Keys.MAX_SHARDS;

    private final long[] hashes;

    /** Entry i is the total share of the keys before {@code hashes[i]}, which is sorted. One more entry ends it. */
    private final double[] sharesBefore;

    /** The share of the keys that are not hashed. */
    private final double smoothShare;

    private final boolean rising;
    private final long itemsAKey;
    private final String topKey;

    KeySpread(Keys keys, long bucket) {
        int ranks = (int) Math.min(keys.ranking().count(), MOST_HASHED / keys.shards());
        double[] shares = keys.ranking().shares(ranks);
        // Of very many keys with equal shares, only the first can stand out.
        boolean flat = ranks > 1 && ranks < keys.ranking().count() && shares[1] == shares[ranks - 1];
        TreeMap<Long, Double> byHash = new TreeMap<>();
        for (int rank = 0; rank < (flat ? 1 : ranks); rank++) {
            for (int shard = 0; shard < keys.shards(); shard++) {
                byHash.merge(hash(keys.value(rank, bucket, shard)), shares[rank] / keys.shards(), Double::sum);
            }
        }
        this.hashes = byHash.keySet().stream().mapToLong(hash -> hash).toArray();
        this.sharesBefore = DoubleStream.concat(
                        DoubleStream.of(0), byHash.values().stream().mapToDouble(share -> share))
                .toArray();
        Arrays.parallelPrefix(sharesBefore, Double::sum);
        this.smoothShare = Math.max(0, 1 - sharesBefore[hashes.length]);
        this.rising = keys.sortKeys() == Keys.RISING;
        this.itemsAKey = Math.min(keys.sortKeys(), Points.SORT_RANGE / 2);
        this.topKey = keys.value(0, bucket, 0);
    }

    static long hash(String key) {
        return KeyHash.of(List.of(new StringValue(key)));
    }

    int hashedKeys() {
        return hashes.length;
    }

    String topKey() {
        return topKey;
    }

    double shareOfKey(long hash) {
        int key = Arrays.binarySearch(hashes, hash);
        return key < 0 ? 0 : share(key);
    }

    /** The share of the calls that fall before a point. */
    double below(long point) {
        int key = Arrays.binarySearch(hashes, Points.hash(point));
        double smooth = smoothShare * (double) Points.hash(point) / (double) KeyHash.RANGE;
        if (key < 0) {
            return smooth + sharesBefore[-key - 1];
        }
        long itemsBelow = rising ? 0 : Math.min(itemsAKey, Points.sort(point));
        return smooth + sharesBefore[key] + share(key) * (double) itemsBelow / (double) Math.max(1, itemsAKey);
    }

    /** The point that has this share of the calls before it. */
    long pointAt(double share) {
        int after = 0;
        for (int end = hashes.length; after < end; ) {
            int middle = (after + end) >>> 1;
            if (startOf(middle) <= share) {
                after = middle + 1;
            } else {
                end = middle;
            }
        }
        int key = after - 1;
        if (key >= 0 && (share < startOf(key) + share(key) || smoothShare == 0)) {
            long item = Math.min(itemsAKey - 1, (long) ((share - startOf(key)) / share(key) * (double) itemsAKey));
            return (hashes[key] << Points.SORT_BITS) + (rising ? Points.SORT_RANGE - 1 : item);
        }
        return (long) (Math.min(1, (share - sharesBefore[after]) / smoothShare) * (double) KeyHash.RANGE)
                << Points.SORT_BITS;
    }

    private double startOf(int key) {
        return sharesBefore[key] + smoothShare * (double) hashes[key] / (double) KeyHash.RANGE;
    }

    private double share(int key) {
        return sharesBefore[key + 1] - sharesBefore[key];
    }
}
