package dev.hotpart.core.capacity;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.KeyHash;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Rates;
import dev.hotpart.core.table.Throughput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The physical partitions of a table or GSI. They are a model laid over ranges of positions: a split moves no data. */
final class Partitions {
    /** Bounds the memory that an absurd throughput can take where quotas are not enforced. */
    static final int MAX_EVEN_COUNT = 16_384;

    private final class Partition {
        final Map<Direction, TokenBucket> buckets = new EnumMap<>(Direction.class);
        final Map<Direction, Heat> heat = new EnumMap<>(Direction.class);
        long bytes;

        Partition(long bytes, long now) {
            this.bytes = bytes;
            for (Direction direction : Direction.values()) {
                double limit = limit(direction);
                buckets.put(direction, new TokenBucket(limit, model.whole(Setting.PARTITION_BURST), true, now));
                heat.put(direction, new Heat(limit, model));
            }
        }
    }

    private final Model model;
    private final boolean splitsCollections;
    private final TreeMap<Position, Partition> byStart = new TreeMap<>();
    private @Nullable NavigableSet<Position> starts;
    private int evenCount;

    /** @param splitsCollections false for a table with an LSI, which keeps each item collection whole */
    Partitions(Model model, boolean splitsCollections) {
        this.model = model;
        this.splitsCollections = splitsCollections;
    }

    /**
     * The first call sets the count. Later ones double it until it is enough; partitions never merge.
     *
     * @param most how many count as enough, whatever the throughput
     */
    void growFor(Throughput throughput, Rates level, int most, long now) {
        double reads = limit(Direction.READ);
        double writes = limit(Direction.WRITE);
        double needed = Math.max(
                throughput.onDemand()
                        ? model.get(Setting.ON_DEMAND_PARTITIONS)
                        : throughput.provisioned().read() / reads
                                + throughput.provisioned().write() / writes,
                Math.max(level.read() / reads, level.write() / writes));
        int wanted = (int) Math.min(most, Math.ceil(needed));
        if (evenCount == 0) {
            byStart.put(Position.atHash(0), new Partition(0, now));
            cutEvenly(wanted, now);
        }
        while (evenCount < wanted) {
            cutEvenly(evenCount * 2, now);
        }
    }

    TokenBucket bucket(Direction direction, Position position) {
        return requireNonNull(at(position).buckets.get(direction));
    }

    void consume(Direction direction, Position position, double units, long now) {
        bucket(direction, position).debit(units, now);
        Position cut = requireNonNull(at(position).heat.get(direction)).record(sampled(position), units, now);
        if (cut != null) {
            split(cut, now);
        }
    }

    void consume(Direction direction, List<Flow> flows, long from, long to) {
        Map<Partition, List<Flow>> byPartition = new LinkedHashMap<>();
        for (Flow flow : flows) {
            byPartition
                    .computeIfAbsent(at(flow.position()), partition -> new ArrayList<>(2))
                    .add(splitsCollections ? flow : new Flow(sampled(flow.position()), flow.unitsPerSecond()));
        }
        byPartition.forEach((partition, own) -> {
            double rate = own.stream().mapToDouble(Flow::unitsPerSecond).sum();
            requireNonNull(partition.buckets.get(direction)).drain(rate, from, to);
            Position cut = requireNonNull(partition.heat.get(direction)).record(own, rate, from, to);
            if (cut != null) {
                split(cut, to);
            }
        });
    }

    void resize(Position position, long deltaBytes, long now) {
        Partition partition = at(position);
        partition.bytes = Math.max(0, partition.bytes + deltaBytes);
        if (partition.bytes > model.get(Setting.PARTITION_SIZE)) {
            Position next = byStart.higherKey(position);
            long from = byStart.floorKey(position).hash();
            long to = next == null ? KeyHash.RANGE : next.hash();
            if (to - from > 1) {
                split(Position.atHash((from + to) / 2), now);
            }
        }
    }

    int count() {
        return byStart.size();
    }

    /** An unchanging copy of where each partition starts. */
    NavigableSet<Position> starts() {
        if (starts == null) {
            starts = Collections.unmodifiableNavigableSet(new TreeSet<>(byStart.navigableKeySet()));
        }
        return starts;
    }

    private void cutEvenly(int count, long now) {
        evenCount = count;
        for (int i = 1; i < count; i++) {
            split(Position.atHash(KeyHash.RANGE * i / count), now);
        }
    }

    /** Both halves start afresh, each taken to hold half of the data. */
    private void split(Position cut, long now) {
        Map.Entry<Position, Partition> parent = byStart.floorEntry(cut);
        if (!parent.getKey().equals(cut)) {
            long half = parent.getValue().bytes / 2;
            byStart.put(parent.getKey(), new Partition(half, now));
            byStart.put(cut, new Partition(half, now));
            starts = null;
        }
    }

    private Position sampled(Position position) {
        return splitsCollections ? position : position.withSort(Bytes.EMPTY);
    }

    private Partition at(Position position) {
        return byStart.floorEntry(position).getValue();
    }

    private double limit(Direction direction) {
        return model.get(direction == Direction.READ ? Setting.PARTITION_READ_UNITS : Setting.PARTITION_WRITE_UNITS);
    }
}
