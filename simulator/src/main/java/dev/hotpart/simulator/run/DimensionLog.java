package dev.hotpart.simulator.run;

import dev.hotpart.core.table.Direction;
import dev.hotpart.simulator.run.DimensionOutcome.HotKey;
import dev.hotpart.simulator.run.DimensionOutcome.HotPartition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up a {@link DimensionOutcome}. */
final class DimensionLog {
    private static final int BANDS = 32;
    private static final double NOTABLE_SHARE = 0.001;

    /** A key that is the busiest of some demand, and the share of each demand's picks that it gets. */
    private record Candidate(String value, List<Double> shares) {}

    private final Admission admission;
    private final long durationMillis;
    private final DimensionOutcome.Trace trace;
    private final NavigableMap<Long, Long> millisAtCapacity = new TreeMap<>();
    private Collection<Candidate> candidates = List.of();
    private long layouts;
    private double meanOffered;
    private double meanConsumed;
    private double peakOffered;
    private double openingOffered;
    private HotPartition hottestPartition = new HotPartition(0, 1, 0, 0, 0);
    private @Nullable HotKey hottestKey;

    DimensionLog(Admission admission, long durationMillis, boolean traced) {
        this.admission = admission;
        this.durationMillis = durationMillis;
        boolean kept = traced && !admission.demandLoads().isEmpty();
        Supplier<Series> series = () -> new Series(durationMillis, kept ? Series.SLOTS : 0);
        List<Series> heat = Stream.generate(() -> new Series(durationMillis, Series.SLOTS / 3))
                .limit(kept ? BANDS : 0)
                .toList();
        this.trace = new DimensionOutcome.Trace(series.get(), series.get(), series.get(), heat);
    }

    void record(long from, long to, Runner runner) {
        Direction direction = admission.dimension().direction();
        millisAtCapacity.merge(admission.resource().provisioned(direction), to - from, Long::sum);
        if (admission.demandLoads().isEmpty()) {
            return;
        }
        double weight = (double) (to - from) / (double) durationMillis;
        double consumed = admission.consumed();
        double peak = admission.demandLoads().stream()
                .mapToDouble(DemandLoad::peakOffered)
                .sum();
        meanOffered += admission.offered() * weight;
        meanConsumed += consumed * weight;
        peakOffered = Math.max(peakOffered, peak);
        openingOffered = from == 0 ? admission.offered() : openingOffered;
        notePartitions(from);
        noteKeys();
        if (!trace.heat().isEmpty()) {
            trace.offered().raise(peak, from, to);
            trace.consumed().average(consumed, from, to);
            trace.capacity().average((double) admission.resource().ceiling(direction, from), from, to);
            noteHeat(from, to);
        }
        runner.spend(500
                + 2L * admission.loads().length
                + 5L * candidates.size() * admission.demandLoads().size());
    }

    private void notePartitions(long now) {
        double[] loads = admission.loads();
        long[] starts = admission.resource().lastPartitionStarts();
        for (int i = 0; i < loads.length; i++) {
            if (loads[i] > hottestPartition.unitsPerSecond() * (1 + 1e-9)) {
                hottestPartition = new HotPartition(
                        along(starts[i]), along(starts[i + 1]), loads[i], loads[i] / admission.partitionLimit(), now);
            }
        }
    }

    private void noteKeys() {
        List<DemandLoad> demandLoads = admission.demandLoads();
        if (layouts != admission.layouts()) {
            layouts = admission.layouts();
            Map<String, Candidate> byValue = new LinkedHashMap<>();
            for (DemandLoad demandLoad : demandLoads) {
                byValue.computeIfAbsent(demandLoad.spread().topKey(), value -> {
                    long hash = KeySpread.hash(value);
                    return new Candidate(
                            value,
                            demandLoads.stream()
                                    .map(each -> each.spread().shareOfKey(hash))
                                    .toList());
                });
            }
            candidates = byValue.values();
        }
        for (Candidate key : candidates) {
            double rate = 0;
            int busiest = 0;
            for (int i = 0; i < demandLoads.size(); i++) {
                double own = demandLoads.get(i).peakOffered() * key.shares().get(i);
                busiest = own
                                > demandLoads.get(busiest).peakOffered()
                                        * key.shares().get(busiest)
                        ? i
                        : busiest;
                rate += own;
            }
            double notable = NOTABLE_SHARE * Math.min(peakOffered, admission.partitionLimit());
            if (rate > (hottestKey == null ? notable : hottestKey.unitsPerSecond() * (1 + 1e-9))) {
                hottestKey = new HotKey(
                        key.value(), demandLoads.get(busiest).demand().keys(), rate);
            }
        }
    }

    private void noteHeat(long from, long to) {
        double[] loads = admission.loads();
        long[] starts = admission.resource().lastPartitionStarts();
        double[] bands = new double[BANDS];
        long width = Points.END / BANDS;
        for (int i = 0; i < loads.length; i++) {
            for (int band = (int) (starts[i] / width); band * width < starts[i + 1]; band++) {
                bands[band] = Math.max(bands[band], loads[i]);
            }
        }
        for (int band = 0; band < BANDS; band++) {
            trace.heat().get(band).raise(bands[band] / admission.partitionLimit(), from, to);
        }
    }

    private static double along(long point) {
        return (double) point / (double) Points.END;
    }

    DimensionOutcome outcome() {
        return new DimensionOutcome(
                admission.dimension(),
                meanOffered,
                meanConsumed,
                peakOffered,
                openingOffered,
                millisAtCapacity,
                admission.resource().limiter().partitionStarts().size(),
                hottestPartition,
                hottestKey,
                trace);
    }
}
