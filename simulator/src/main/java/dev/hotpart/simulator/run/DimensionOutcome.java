package dev.hotpart.simulator.run;

import dev.hotpart.simulator.workload.CapacityDimension;
import dev.hotpart.simulator.workload.Keys;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * The results of a run for the reads or the writes of a table or GSI. Rates are units a second.
 *
 * @param openingOffered the rate in the first step
 * @param millisAtCapacity how long each provisioned capacity was in force; zero stands for on-demand
 * @param partitions at the end
 * @param hottestKey null if no key stands out
 */
public record DimensionOutcome(
        CapacityDimension dimension,
        double meanOffered,
        double meanConsumed,
        double peakOffered,
        double openingOffered,
        NavigableMap<Long, Long> millisAtCapacity,
        int partitions,
        HotPartition hottestPartition,
        @Nullable HotKey hottestKey,
        Trace trace) {

    /**
     * @param from where it starts among the hashes, from 0 to 1
     * @param utilisation the offered rate, as a share of a partition's limit
     */
    public record HotPartition(double from, double to, double unitsPerSecond, double utilisation, long at) {}

    /** @param keys the set that it is one of */
    public record HotKey(String value, Keys keys, double unitsPerSecond) {}

    /**
     * @param offered the peak in each slot
     * @param capacity provisioned, or what on-demand has scaled to
     * @param heat for each equal band of hashes, the peak utilisation of its busiest partition
     */
    public record Trace(Series offered, Series consumed, Series capacity, List<Series> heat) {}

    public boolean isUsed() {
        return peakOffered > 0;
    }

    public double meanCapacity() {
        return meanCapacityAbove(0);
    }

    /** The mean of whatever is provisioned beyond so many units. */
    public double meanCapacityAbove(long units) {
        double millis = millisAtCapacity.values().stream()
                .mapToDouble(time -> (double) time)
                .sum();
        return millisAtCapacity.tailMap(units).entrySet().stream()
                .mapToDouble(level -> (double) (level.getKey() - units) * (double) level.getValue() / millis)
                .sum();
    }
}
