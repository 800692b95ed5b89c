package dev.hotpart.simulator.run;

import dev.hotpart.core.capacity.Limiter;
import dev.hotpart.core.capacity.Quotas;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Provisioning;
import dev.hotpart.core.table.Throughput;
import dev.hotpart.simulator.workload.Storage;
import dev.hotpart.simulator.workload.TableDesign;
import dev.hotpart.simulator.workload.TableOrGsi;
import dev.hotpart.simulator.workload.Workload;
import java.time.Instant;
import java.util.Collections;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A table or GSI during a run: the server's own {@link Limiter}, and the changes that reach it. */
final class SimulatedResource {
    /** More partitions than this are not added for size, which errs towards throttling. */
    private static final int MOST_FOR_SIZE = 16_384;

    private final Limiter limiter;
    private final Storage storage;
    private final double partitionBytes;
    private Throughput throughput;
    /** Counts the day's decreases, from the moment that each is asked for. */
    private Provisioning requested;

    private NavigableSet<Position> positions = Collections.emptyNavigableSet();
    private long[] starts = {};
    private double placedBytes;

    SimulatedResource(Workload workload, TableDesign table, TableOrGsi resource) {
        this.throughput = workload.sizing(resource).throughput();
        this.requested = Provisioning.of(throughput);
        this.limiter = new Limiter(
                workload.model(),
                throughput,
                resource.isIndex() || table.localIndexes().isEmpty(),
                0);
        this.storage = workload.storage(table, resource);
        this.partitionBytes = workload.model().get(Setting.PARTITION_SIZE);
    }

    Limiter limiter() {
        return limiter;
    }

    /** Zero on demand. */
    long provisioned(Direction direction) {
        return throughput.provisioned().of(direction);
    }

    /** The most units a second that it could sustain with evenly spread keys. */
    long ceiling(Direction direction, long now) {
        long maximum = throughput.maximum().of(direction);
        return throughput.onDemand()
                ? Math.min(limiter.warmThroughput(now).of(direction), maximum > 0 ? maximum : Long.MAX_VALUE)
                : provisioned(direction);
    }

    boolean mayDecrease(long now) {
        return Quotas.mayDecrease(requested, Instant.ofEpochMilli(now));
    }

    void request(Direction direction, long units, long now) {
        requested = requested.scaled(direction, units, Instant.ofEpochMilli(now));
    }

    void provision(Direction direction, long units, long now) {
        throughput = throughput.provisionedAt(throughput.provisioned().with(direction, units));
        limiter.configure(throughput, now);
    }

    /** The point at which each partition starts, then the end. It is the same array until a partition splits. */
    long[] partitionStarts(Runner runner) {
        if (limiter.partitionStarts() != positions) {
            positions = limiter.partitionStarts();
            starts = LongStream.concat(positions.stream().mapToLong(Points::of), LongStream.of(Points.END))
                    .toArray();
            runner.spend(200L * positions.size());
        }
        return starts;
    }

    long[] lastPartitionStarts() {
        return starts;
    }

    /**
     * Spreads what has been stored since last time evenly over the hashes, in portions that split a partition at most
     * once.
     */
    void store(long now, Runner runner) {
        double bytes = storage.bytesAt(now);
        while (limiter.partitionStarts().size() < MOST_FOR_SIZE
                && Math.abs(bytes - placedBytes)
                        > partitionBytes * limiter.partitionStarts().size() / 16) {
            long[] points = partitionStarts(runner);
            double widest = IntStream.range(1, points.length)
                    .mapToDouble(i -> width(points, i - 1))
                    .max()
                    .orElseThrow();
            double portion = Math.min(bytes - placedBytes, partitionBytes / widest);
            for (int i = 0; i < points.length - 1; i++) {
                limiter.resize(Points.position(points[i]), (long) (portion * width(points, i)), now);
            }
            placedBytes += portion;
            runner.spend(300L * points.length);
        }
    }

    private static double width(long[] points, int partition) {
        return (double) (points[partition + 1] - points[partition]) / (double) Points.END;
    }
}
