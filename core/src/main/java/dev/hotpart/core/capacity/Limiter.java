package dev.hotpart.core.capacity;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Rates;
import dev.hotpart.core.table.Throughput;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one table or GSI can take: a bucket for the whole, and a capped one for each partition.
 *
 * <p>Adaptive capacity needs no code of its own. No partition has a fixed share, so any one can draw the table's whole
 * rate, up to its own cap.
 */
public final class Limiter {
    private final TableLimits reads;
    private final TableLimits writes;
    private final Partitions partitions;
    private Throughput throughput;
    private int mostPartitions;

    /** @param splitsCollections false for a table with an LSI */
    public Limiter(Model model, Throughput throughput, boolean splitsCollections, long now) {
        this(model, throughput, splitsCollections, Partitions.MAX_EVEN_COUNT, now);
    }

    Limiter(Model model, Throughput throughput, boolean splitsCollections, int mostPartitions, long now) {
        this.mostPartitions = mostPartitions;
        this.reads = new TableLimits(model, Direction.READ);
        this.writes = new TableLimits(model, Direction.WRITE);
        this.partitions = new Partitions(model, splitsCollections);
        this.throughput = throughput;
        reconfigure(now);
    }

    synchronized void configure(Throughput changed, int most, long now) {
        mostPartitions = most;
        configure(changed, now);
    }

    synchronized int partitionCount() {
        return partitions.count();
    }

    public synchronized void configure(Throughput changed, long now) {
        if (!changed.equals(throughput)) {
            throughput = changed;
            reconfigure(now);
        }
    }

    /**
     * Why work at a position cannot run now, or null if it can.
     *
     * @param graceMillis how much queued work is tolerated
     */
    public synchronized Throttle.@Nullable Cause refusal(
            Direction direction, Position position, long graceMillis, long now) {
        scale(limits(direction), now);
        Throttle.Cause cause = limits(direction).refusal(now, graceMillis);
        return cause != null || partitions.bucket(direction, position).admits(now, graceMillis)
                ? cause
                : Throttle.Cause.KEY_RANGE;
    }

    public synchronized void consume(Direction direction, Position position, double units, long now) {
        limits(direction).consume(units, now);
        partitions.consume(direction, position, units, now);
    }

    /** What the table or GSI as a whole can take for an interval, as it stands at the start of it. */
    public synchronized Supply supply(Direction direction, long graceMillis, long from, long to) {
        scale(limits(direction), from);
        return limits(direction).supply(graceMillis, from, to);
    }

    /** What the partition that holds a position can take for an interval. */
    public synchronized Supply supply(Direction direction, Position position, long graceMillis, long from, long to) {
        return new Supply(
                partitions.bucket(direction, position).supply(graceMillis, from, to), Throttle.Cause.KEY_RANGE);
    }

    /**
     * Takes all that is admitted in one direction for an interval, in one call.
     *
     * @param flows may leave out the partitions that are far from their limit
     */
    public synchronized void consume(
            Direction direction, double totalUnitsPerSecond, List<Flow> flows, long from, long to) {
        limits(direction).consume(totalUnitsPerSecond, from, to);
        partitions.consume(direction, flows, from, to);
    }

    /** How long the writes already taken at a position will take to pay for. */
    public synchronized long backlogMillis(Position position, long now) {
        return Math.max(
                writes.debtMillis(now),
                partitions.bucket(Direction.WRITE, position).debtMillis(now));
    }

    public synchronized void resize(Position position, long deltaBytes, long now) {
        partitions.resize(position, deltaBytes, now);
    }

    /** Where each physical partition starts. */
    public synchronized NavigableSet<Position> partitionStarts() {
        return partitions.starts();
    }

    /** The rates that it could take at once, which DescribeTable shows as warm throughput. */
    public synchronized Rates warmThroughput(long now) {
        scale(reads, now);
        scale(writes, now);
        return new Rates(reads.level(), writes.level());
    }

    private void scale(TableLimits limits, long now) {
        if (limits.scale(now)) {
            reconfigure(now);
        }
    }

    private void reconfigure(long now) {
        reads.configure(throughput, now);
        writes.configure(throughput, now);
        partitions.growFor(throughput, new Rates(reads.level(), writes.level()), mostPartitions, now);
    }

    private TableLimits limits(Direction direction) {
        return direction == Direction.READ ? reads : writes;
    }
}
