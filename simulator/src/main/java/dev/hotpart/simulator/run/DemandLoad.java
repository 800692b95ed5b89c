package dev.hotpart.simulator.run;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.store.Position;
import dev.hotpart.simulator.workload.Demand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The load that one {@link Demand} of a {@link RequestLoad} puts on its dimension, and the chance that it is admitted.
 * A pick is one choice of a key; a transaction makes several.
 */
final class DemandLoad {
    private static final int SAMPLES_A_PARTITION = 20;

    /** Part of the load on a partition, gathered at one position. */
    record LoadSample(Position position, double share) {}

    private final RequestLoad requestLoad;
    private final Demand demand;
    /**
     * The limit on the whole table or GSI applies once to a request, however many keys it picks. So each of n picks
     * passes it with the nth root of that chance.
     */
    private final double wholeExponent;

    private final Map<Integer, List<LoadSample>> samples = new HashMap<>();
    private @Nullable KeySpread spread;
    private long bucket = -1;
    private long[] starts = {};
    private double[] shares = {};
    private double wholeAdmits = 1;
    private double partitionsAdmit = 1;
    private double passes = 1;

    DemandLoad(RequestLoad requestLoad, Demand demand, double drawsOnDimension) {
        this.requestLoad = requestLoad;
        this.demand = demand;
        this.wholeExponent = 1 / Math.max(1, drawsOnDimension);
    }

    RequestLoad requestLoad() {
        return requestLoad;
    }

    Demand demand() {
        return demand;
    }

    KeySpread spread() {
        return requireNonNull(spread);
    }

    /** The share of its picks that falls on each partition. */
    double[] shares() {
        return shares;
    }

    /** Follows splits and time buckets, and returns whether anything has moved. */
    boolean layOut(long[] partitionStarts, long now, Runner runner) {
        long bucketNow = demand.keys().bucketAt(now);
        if (bucketNow == bucket && partitionStarts == starts) {
            return false;
        }
        if (bucketNow != bucket) {
            spread = runner.spread(demand.keys(), bucketNow);
        }
        bucket = bucketNow;
        starts = partitionStarts;
        samples.clear();
        shares = new double[starts.length - 1];
        double below = 0;
        for (int i = 0; i < shares.length; i++) {
            double upTo = spread().below(starts[i + 1]);
            shares[i] = Math.max(0, upTo - below);
            below = upTo;
        }
        runner.spend(30L * shares.length);
        return true;
    }

    /** Positions that stand for its load on a partition, from which the partition chooses where to split. */
    List<LoadSample> samples(int partition) {
        return samples.computeIfAbsent(partition, unused -> {
            double below = spread().below(starts[partition]);
            double each = shares[partition] / SAMPLES_A_PARTITION;
            Map<Long, Double> byPoint = new TreeMap<>();
            for (int i = 0; each > 0 && i < SAMPLES_A_PARTITION; i++) {
                long point = spread().pointAt(below + each * (i + 0.5));
                byPoint.merge(
                        Math.max(starts[partition], Math.min(starts[partition + 1] - 1, point)), each, Double::sum);
            }
            return byPoint.entrySet().stream()
                    .map(sample -> new LoadSample(Points.position(sample.getKey()), sample.getValue()))
                    .toList();
        });
    }

    void admit(double whole, double partitions) {
        wholeAdmits = power(whole, wholeExponent);
        partitionsAdmit = partitions;
        passes = power(passesOnePick(), demand.draws());
    }

    double offered() {
        return requestLoad.rate() * demand.unitsPerRequest();
    }

    double peakOffered() {
        return requestLoad.peakRate() * demand.unitsPerRequest();
    }

    /** The units a second that nothing but the partition they fall on can still refuse. */
    double reachingPartitions() {
        return offered() * requestLoad.admittedShare() / passesOnePick() * wholeAdmits;
    }

    double partitionsAdmit() {
        return partitionsAdmit;
    }

    double passes() {
        return passes;
    }

    /**
     * How much of the requests' throttling is due to this demand's partitions, or else to the limit on the whole table
     * or GSI. It is the negative logarithm of a chance, so losses can be added.
     */
    double loss(boolean ofPartitions) {
        double all = Math.log(wholeAdmits * partitionsAdmit);
        return all == 0
                ? 0
                : -demand.draws()
                        * Math.log(passesOnePick())
                        * Math.log(ofPartitions ? partitionsAdmit : wholeAdmits)
                        / all;
    }

    private double passesOnePick() {
        return 1 - demand.chance() + demand.chance() * wholeAdmits * partitionsAdmit;
    }

    static double power(double base, double exponent) {
        return base == 1 || exponent == 1 ? base : Math.pow(base, exponent);
    }
}
