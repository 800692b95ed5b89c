package dev.hotpart.simulator.workload;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How calls fall on partition keys. Keys are ranked from zero, the busiest first.
 *
 * @param bucketMillis how often all the keys are replaced by new ones; zero if they never do
 * @param shards how many keys each is split into by a suffix
 * @param sortKeys how many items of a key the calls are spread over, or {@link #RISING}
 */
public record Keys(Ranking ranking, long bucketMillis, int shards, long sortKeys) {
    /** So many keys that two calls practically never share one. */
    public static final long COUNTLESS = 1_000_000_000_000_000L;
    /** Each write has a greater sort key than the last, so all land on the end of the key's items. */
    public static final long RISING = 0;

    public static final int MAX_SHARDS = 4_096;
    static final Keys EVERYWHERE = new Keys(new Numbered("key", COUNTLESS, 0, 0), 0, 1, 1);

    public sealed interface Ranking {
        long count();

        String name(long rank);
        /** The share of the calls that each of the first so many keys gets. */
        double[] shares(int first);
    }

    /** Keys that the workload spells out. */
    public record Listed(List<String> names, List<Double> weights) implements Ranking {
        @Override
        public long count() {
            return names.size();
        }

        @Override
        public String name(long rank) {
            return names.get((int) rank);
        }

        @Override
        public double[] shares(int first) {
            return weights.stream().limit(first).mapToDouble(share -> share).toArray();
        }
    }

    /**
     * @param zipf the exponent by which traffic falls with rank; zero for none
     * @param hot a share of the calls that goes to the first key, before the rest is spread over all of them
     */
    public record Numbered(String prefix, long count, double zipf, double hot) implements Ranking {
        private static final int TERMS_SUMMED = 1_000;

        @Override
        public String name(long rank) {
            return count == 1 ? prefix : prefix + "-" + rank;
        }

        @Override
        public double[] shares(int first) {
            double each = (1 - hot) / totalWeight();
            double[] shares = new double[first];
            Arrays.setAll(shares, rank -> each * Math.pow(rank + 1, -zipf) + (rank == 0 ? hot : 0));
            return shares;
        }

        /** The tail of the series is taken as an integral, so the cost does not grow with the number of keys. */
        private double totalWeight() {
            if (zipf == 0) {
                return (double) count;
            }
            long summed = Math.min(count, TERMS_SUMMED);
            double head = LongStream.rangeClosed(1, summed)
                    .mapToDouble(rank -> Math.pow((double) rank, -zipf))
                    .sum();
            double from = (double) summed + 0.5;
            double span = Math.log(((double) count + 0.5) / from);
            return head + (zipf == 1 ? span : Math.pow(from, 1 - zipf) * Math.expm1((1 - zipf) * span) / (1 - zipf));
        }
    }

    public Keys withShards(int count) {
        return new Keys(ranking, bucketMillis, count, sortKeys);
    }

    /** Whether both name the same keys, however they spread calls over them. */
    public boolean sameSetAs(Keys other) {
        return ranking.count() == other.ranking.count()
                && bucketMillis == other.bucketMillis
                && ranking.name(0).equals(other.ranking.name(0));
    }

    public long bucketAt(long time) {
        return bucketMillis == 0 ? 0 : time / bucketMillis;
    }

    /** The value that the simulation hashes, such as {@code key-0@3#12}. */
    public String value(long rank, long bucket, int shard) {
        return ranking.name(rank) + (bucketMillis == 0 ? "" : "@" + bucket) + (shards == 1 ? "" : "#" + shard);
    }

    /** How many different items these keys can name. */
    double items() {
        return bucketMillis > 0 || sortKeys == RISING
                ? Double.POSITIVE_INFINITY
                : (double) ranking.count() * shards * (double) sortKeys;
    }
}
