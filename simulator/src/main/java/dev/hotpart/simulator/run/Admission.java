package dev.hotpart.simulator.run;

import dev.hotpart.core.capacity.Flow;
import dev.hotpart.core.capacity.Supply;
import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.table.Direction;
import dev.hotpart.simulator.workload.CapacityDimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Works out, for one {@link CapacityDimension} in one step, the share of the offered load that each limit admits. There
 * is one limit on the whole table or GSI, and one on each partition.
 *
 * <p>Throttled work is free, so what one limit refuses takes load off the others. {@link #adjust} moves each share
 * towards the one at which its limit is just met, given the rest, and is repeated over all dimensions until no share
 * moves.
 *
 * <p>A step calls {@link #open}, {@link #offer}, {@link #adjust} repeatedly, and {@link #commit}. {@code loads},
 * {@code supplies} and {@code admits} are indexed by partition. The last two are valid only for busy partitions, those
 * loaded enough to split for heat, whose indexes are the first {@code busyCount} entries of {@code busy}.
 */
final class Admission {
    private static final double LEAST_SHARE = 1e-12;
    private static final double ROUNDING = 1 + 1e-9;

    private final CapacityDimension dimension;
    private final SimulatedResource resource;
    private final List<DemandLoad> demandLoads = new ArrayList<>();
    private final long graceMillis;
    private final double partitionLimit;
    private final double busyAbove;

    private double[] loads = {};
    private double[] supplies = {};
    private double[] admits = {};
    private int[] busy = {};
    private int busyCount;
    private Supply whole = new Supply(0, Throttle.Cause.PROVISIONED);
    private double wholeAdmits = 1;
    private double offered;
    private double damping = 1;
    private boolean overloaded;
    private long layouts;

    Admission(CapacityDimension dimension, SimulatedResource resource, Model model) {
        boolean writes = dimension.direction() == Direction.WRITE;
        this.dimension = dimension;
        this.resource = resource;
        this.graceMillis = writes && dimension.resource().isIndex() ? model.whole(Setting.INDEX_BACKLOG) : 0;
        this.partitionLimit = dimension.partitionLimit(model);
        this.busyAbove = partitionLimit * model.get(Setting.SPLIT_FOR_HEAT_ABOVE);
    }

    void add(DemandLoad demandLoad) {
        demandLoads.add(demandLoad);
    }

    /**
     * Must be called on every dimension before {@link #offer} is on any, since an on-demand table that scales for reads
     * also splits for writes.
     */
    void open(long from, long to) {
        whole = resource.limiter().supply(dimension.direction(), graceMillis, from, to);
    }

    /** Lays the offered load over the partitions. Only the busy ones take part in the rest of the step. */
    void offer(long from, long to, Runner runner) {
        long[] starts = resource.partitionStarts(runner);
        if (loads.length != starts.length - 1) {
            resize(starts.length - 1);
        }
        Arrays.fill(loads, 0);
        offered = 0;
        for (DemandLoad demandLoad : demandLoads) {
            layouts += demandLoad.layOut(starts, from, runner) ? 1 : 0;
            double units = demandLoad.offered();
            double[] shares = demandLoad.shares();
            offered += units;
            for (int i = 0; i < shares.length; i++) {
                loads[i] += units * shares[i];
            }
        }
        overloaded = offered > whole.unitsPerSecond() * ROUNDING;
        wholeAdmits = overloaded ? wholeAdmits : 1;
        findBusy(starts, from, to);
        damping = overloaded ? 1 / mostBusyPicks() : 1;
        publish();
        runner.spend(200 + (demandLoads.size() + 1L) * (loads.length + 20) + 150L * busyCount);
    }

    private void resize(int partitions) {
        loads = new double[partitions];
        supplies = new double[partitions];
        admits = new double[partitions];
        busy = new int[partitions];
    }

    /** A partition that is still overloaded starts from the share that it admitted last, which is usually close. */
    private void findBusy(long[] starts, long from, long to) {
        busyCount = 0;
        for (int i = 0; i < loads.length; i++) {
            if (loads[i] > busyAbove) {
                busy[busyCount++] = i;
                supplies[i] = resource.limiter()
                        .supply(dimension.direction(), Points.position(starts[i]), graceMillis, from, to)
                        .unitsPerSecond();
                boolean over = loads[i] > supplies[i] * ROUNDING;
                admits[i] = over && admits[i] > 0 ? admits[i] : 1;
                overloaded |= over;
            }
        }
    }

    /**
     * The most busy partitions that one request picks. A change in their shares compounds that many times, so
     * {@link #adjust} damps its moves by this number to avoid oscillating.
     */
    private double mostBusyPicks() {
        double most = 1;
        double picks = 0;
        for (int i = 0; i < demandLoads.size(); i++) {
            DemandLoad demandLoad = demandLoads.get(i);
            picks = i > 0 && demandLoads.get(i - 1).requestLoad() == demandLoad.requestLoad() ? picks : 0;
            for (int b = 0; b < busyCount; b++) {
                picks += demandLoad.demand().draws()
                        * demandLoad.demand().chance()
                        * demandLoad.shares()[busy[b]];
            }
            most = Math.max(most, picks);
        }
        return most;
    }

    /** Returns how far the shares moved. */
    double adjust(Runner runner) {
        if (!overloaded) {
            return 0;
        }
        double before = wholeAdmits;
        wholeAdmits = moved(wholeAdmits, whole.unitsPerSecond(), consumed(), 1);
        demandLoads.forEach(demandLoad -> demandLoad.admit(wholeAdmits, demandLoad.partitionsAdmit()));
        double movement = Math.abs(1 - wholeAdmits / before);
        double[] reaching = reaching();
        for (int b = 0; b < busyCount; b++) {
            int partition = busy[b];
            double load = 0;
            for (int i = 0; i < reaching.length; i++) {
                load += reaching[i] * demandLoads.get(i).shares()[partition];
            }
            double share = admits[partition];
            admits[partition] = moved(share, supplies[partition], load * share, damping);
            movement = Math.max(movement, Math.abs(1 - admits[partition] / share));
        }
        publish();
        for (DemandLoad demandLoad : demandLoads) {
            runner.spend(50 + 5L * (demandLoad.requestLoad().demandLoads().size() + 2L * busyCount));
        }
        return movement;
    }

    private static double moved(double share, double supply, double consumed, double damping) {
        return consumed == 0 || (share == 1 && consumed <= supply * ROUNDING)
                ? 1
                : Math.max(LEAST_SHARE, Math.min(1, share * DemandLoad.power(supply / consumed, damping)));
    }

    private void publish() {
        for (DemandLoad demandLoad : demandLoads) {
            double refused = 0;
            for (int b = 0; b < busyCount; b++) {
                refused += demandLoad.shares()[busy[b]] * (1 - admits[busy[b]]);
            }
            demandLoad.admit(wholeAdmits, Math.max(LEAST_SHARE, 1 - refused));
        }
    }

    private double[] reaching() {
        double[] reaching = new double[demandLoads.size()];
        Arrays.setAll(reaching, i -> demandLoads.get(i).reachingPartitions());
        return reaching;
    }

    /** Spends what was admitted. */
    void commit(long from, long to, Runner runner) {
        List<Flow> flows = new ArrayList<>();
        double[] reaching = reaching();
        for (int b = 0; b < busyCount; b++) {
            addFlows(busy[b], reaching, flows);
        }
        resource.limiter().consume(dimension.direction(), consumed(), flows, from, to);
        runner.spend(100 + 500L * flows.size());
    }

    private void addFlows(int partition, double[] reaching, List<Flow> flows) {
        Map<Position, Double> rates = new TreeMap<>();
        for (int i = 0; i < reaching.length; i++) {
            for (DemandLoad.LoadSample sample : demandLoads.get(i).samples(partition)) {
                rates.merge(sample.position(), reaching[i] * admits[partition] * sample.share(), Double::sum);
            }
        }
        rates.forEach((position, rate) -> flows.add(new Flow(position, rate)));
    }

    double consumed() {
        double units = 0;
        for (DemandLoad demandLoad : demandLoads) {
            units += demandLoad.reachingPartitions() * demandLoad.partitionsAdmit();
        }
        return units;
    }

    /** The limits that are refusing work. */
    List<ExceededLimit> exceededLimits() {
        List<ExceededLimit> binding = new ArrayList<>(0);
        if (wholeAdmits < 1) {
            binding.add(exceededLimit(false));
        }
        if (overloaded && demandLoads.stream().anyMatch(demandLoad -> demandLoad.partitionsAdmit() < 1)) {
            binding.add(exceededLimit(true));
        }
        return binding;
    }

    ExceededLimit exceededLimit(boolean ofPartitions) {
        return new ExceededLimit(
                dimension, ofPartitions ? ExceededLimit.Limit.PARTITION : ExceededLimit.Limit.ofWhole(whole.cause()));
    }

    CapacityDimension dimension() {
        return dimension;
    }

    SimulatedResource resource() {
        return resource;
    }

    List<DemandLoad> demandLoads() {
        return demandLoads;
    }

    double offered() {
        return offered;
    }

    /** The units a second offered to each partition. */
    double[] loads() {
        return loads;
    }

    double partitionLimit() {
        return partitionLimit;
    }

    int busyPartitions() {
        return busyCount;
    }

    /** Goes up whenever keys or partitions move. */
    long layouts() {
        return layouts;
    }
}
