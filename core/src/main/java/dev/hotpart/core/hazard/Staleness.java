package dev.hotpart.core.hazard;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.RowKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What eventually consistent reads see in place of recent writes.
 *
 * <p>The store is always up to date. Lag is only this overlay of older versions, so a crash cannot leave an index
 * behind its table. When the overlay is full, its oldest writes show early.
 */
public final class Staleness {
    private static final int MAX_WRITES = 200_000;

    /** The objects around one hidden write, with its entries in the maps. */
    private static final int WRITE_OVERHEAD_BYTES = 300;

    /**
     * How long a write stays hidden: until a time, or until that many reads have missed it.
     *
     * @param cause null for production's usual lag
     */
    public record Delay(long millis, int reads, @Nullable Hazard cause) {
        /** Short enough for a test that polls to get through on a manual clock. */
        public static Delay injectedBy(Hazard hazard) {
            return new Delay(1_000, 3, hazard);
        }

        public static Delay ofMillis(long millis) {
            return new Delay(millis, Integer.MAX_VALUE, null);
        }
    }

    /** A row as a stale read sees it; the item is null if it did not exist yet. */
    public record Version(
            Position position,
            @Nullable Item item,
            @Nullable Hazard cause) {}

    private static final class HiddenWrite {
        final RowKey key;
        final @Nullable Bytes before;
        final long until;
        final long untilRead;
        final @Nullable Hazard cause;

        HiddenWrite(RowKey key, @Nullable Bytes before, long until, long untilRead, @Nullable Hazard cause) {
            this.key = key;
            this.before = before;
            this.until = until;
            this.untilRead = untilRead;
            this.cause = cause;
        }
    }

    /** The hidden writes of one row, which show in the order they were made. */
    private static final class History {
        final Deque<HiddenWrite> writes = new ArrayDeque<>(2);
        long reads;
    }

    private final Map<Long, TreeMap<Position, History>> spaces = new ConcurrentHashMap<>();
    private final Set<HiddenWrite> oldestFirst = new LinkedHashSet<>();
    private final long limitBytes;
    private final LongSupplier hazardTime;
    private long bytes;

    /** @param hazardTime by which the writes that a hazard hides come to show; see {@link Hazards#now} */
    public Staleness(long limitBytes, LongSupplier hazardTime) {
        this.hazardTime = hazardTime;
        this.limitBytes = limitBytes;
    }

    /** Hides a write that has just been committed. */
    public synchronized void hide(RowKey key, @Nullable Item before, Delay delay, long now) {
        History history = spaces.computeIfAbsent(key.space(), space -> new TreeMap<>())
                .computeIfAbsent(key.position(), position -> new History());
        Bytes stored = before == null ? null : before.stored();
        HiddenWrite write = new HiddenWrite(
                key,
                stored,
                timeFor(delay.cause(), now) + delay.millis(),
                history.reads + delay.reads(),
                delay.cause());
        history.writes.add(write);
        oldestFirst.add(write);
        bytes += sizeOf(write);
        while (!oldestFirst.isEmpty()) {
            HiddenWrite oldest = oldestFirst.iterator().next();
            if (isHidden(oldest, now) && oldestFirst.size() <= MAX_WRITES && bytes <= limitBytes) {
                break;
            }
            reveal(oldest);
        }
    }

    /** Shows every write to a row, from now on. */
    public synchronized void reveal(RowKey key) {
        TreeMap<Position, History> space = spaces.get(key.space());
        History history = space == null ? null : space.get(key.position());
        if (history != null) {
            List.copyOf(history.writes).forEach(this::reveal);
        }
    }

    /** Whether a read of this range would miss a write. It does not count as a read. */
    public synchronized boolean hidesAnyIn(KeyRange range, long now) {
        TreeMap<Position, History> space = spaces.get(range.space());
        return space != null
                && range.slice(space, true).values().stream()
                        .anyMatch(history -> isHidden(history.writes.getLast(), now));
    }

    /** Whether any write to a key space may be hidden. It takes no lock, so reads cost nothing when none is. */
    public boolean affects(long space) {
        return spaces.containsKey(space);
    }

    /** The first row in a range, in the order of reading, that has a hidden write. It counts as a read of that row. */
    public synchronized @Nullable Version readFirst(KeyRange range, boolean forward, long now) {
        while (true) {
            TreeMap<Position, History> space = spaces.get(range.space());
            Map.Entry<Position, History> first =
                    space == null ? null : range.slice(space, forward).firstEntry();
            if (first == null) {
                return null;
            }
            History history = first.getValue();
            HiddenWrite oldest = history.writes.getFirst();
            if (isHidden(oldest, now) && oldest.untilRead > history.reads) {
                history.reads++;
                return new Version(
                        first.getKey(), oldest.before == null ? null : Item.fromStored(oldest.before), oldest.cause);
            }
            reveal(oldest);
        }
    }

    private boolean isHidden(HiddenWrite write, long now) {
        return write.until > timeFor(write.cause, now);
    }

    private long timeFor(@Nullable Hazard cause, long now) {
        return cause == null ? now : hazardTime.getAsLong();
    }

    /** The write must be the oldest of its row. */
    private void reveal(HiddenWrite write) {
        oldestFirst.remove(write);
        bytes -= sizeOf(write);
        TreeMap<Position, History> space = requireNonNull(spaces.get(write.key.space()));
        History history = requireNonNull(space.get(write.key.position()));
        history.writes.removeFirst();
        if (history.writes.isEmpty()) {
            space.remove(write.key.position());
        }
        if (space.isEmpty()) {
            spaces.remove(write.key.space());
        }
    }

    private static int sizeOf(HiddenWrite write) {
        Position position = write.key.position();
        return WRITE_OVERHEAD_BYTES
                + position.partition().length()
                + position.sort().length()
                + (write.before == null ? 0 : write.before.length());
    }
}
