package dev.hotpart.core.store;

import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.memory.HeapShare;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A store on the heap, up to a limit. One lock makes every call atomic; none holds it for longer than a few hundred
 * rows take.
 */
public final class MemoryStore implements Store {

    private final ReadWriteLock lock = new ReentrantReadWriteLock();

    /** The rows, in two maps: in order for ranges, and hashed so that a lookup does not slow as they grow. */
    private static final class Space {
        final TreeMap<Position, Slot> ordered = new TreeMap<>();
        final Map<Position, Slot> hashed = new HashMap<>();
        long bytes;
    }

    /** Lets a row be replaced without a walk of the tree. */
    private static final class Slot {
        Row row;

        Slot(Row row) {
            this.row = row;
        }
    }

    private final Map<Long, Space> spaces = new HashMap<>();
    private final RowBudget budget;
    private volatile BooleanSupplier makeRoom = () -> false;
    private long lastVersion = Commit.ABSENT;

    /** Stays set if the JVM's own memory ran out in the middle of a commit, so that nobody sees half of one. */
    private boolean isTorn;

    public MemoryStore() {
        this(HeapShare.STORE.bytes());
    }

    public MemoryStore(long limitBytes) {
        this.budget = new RowBudget(limitBytes);
    }

    @Override
    public RowBudget budget() {
        return budget;
    }

    @Override
    public @Nullable Row get(RowKey key) {
        lock.readLock().lock();
        try {
            return find(key);
        } finally {
            lock.readLock().unlock();
        }
    }

    @Override
    public List<@Nullable Row> getAll(List<RowKey> keys) {
        List<@Nullable Row> rows = new ArrayList<>(keys.size());
        lock.readLock().lock();
        try {
            keys.forEach(key -> rows.add(find(key)));
        } finally {
            lock.readLock().unlock();
        }
        return rows;
    }

    @Override
    public List<Row> range(KeyRange range, boolean forward, int limit) {
        List<Row> found = new ArrayList<>();
        lock.readLock().lock();
        try {
            Space space = space(range.space());
            if (space != null) {
                Iterator<Slot> rows =
                        range.slice(space.ordered, forward).values().iterator();
                for (long read = 0; rows.hasNext() && found.size() < limit && read < RANGE_BYTES; ) {
                    Row row = rows.next().row;
                    found.add(row);
                    read += row.value().length();
                }
            }
        } finally {
            lock.readLock().unlock();
        }
        return found;
    }

    @Override
    public boolean commit(Commit commit) {
        while (true) {
            try {
                return commitIfRoom(commit);
            } catch (StoreFull full) {
                if (!makeRoom.getAsBoolean()) {
                    throw full;
                }
            }
        }
    }

    @Override
    public void whenFull(BooleanSupplier makeRoom) {
        this.makeRoom = makeRoom;
    }

    private boolean commitIfRoom(Commit commit) {
        lock.writeLock().lock();
        try {
            for (Commit.Expectation expected : commit.expectations()) {
                Row row = find(expected.key());
                if ((row == null ? Commit.ABSENT : row.version()) != expected.version()) {
                    return false;
                }
            }
            if (!commit.isTakenIfFull() && !hasRoomFor(commit.edits())) {
                throw budget.full();
            }
            lastVersion++;
            isTorn = true;
            commit.edits().forEach(this::apply);
            isTorn = false;
            return true;
        } finally {
            lock.writeLock().unlock();
        }
    }

    @Override
    public void drop(long space) {
        lock.writeLock().lock();
        try {
            Space dropped = spaces.remove(space);
            budget.take(dropped == null ? 0 : -dropped.bytes);
        } finally {
            lock.writeLock().unlock();
        }
    }

    @Override
    public void sync() {}

    @Override
    public boolean blocks() {
        return false;
    }

    @Override
    public void close() {}

    private @Nullable Row find(RowKey key) {
        Space space = space(key.space());
        Slot slot = space == null ? null : space.hashed.get(key.position());
        return slot == null ? null : slot.row;
    }

    private @Nullable Space space(long id) {
        if (isTorn) {
            throw new StoreFailure("Java ran out of memory in the middle of a write, so the data is lost.", null);
        }
        return spaces.get(id);
    }

    /** There is always room for edits that add no more than they replace. */
    private boolean hasRoomFor(List<Commit.Edit> edits) {
        long growth = 0;
        for (Commit.Edit edit : edits) {
            growth += sizeOf(edit.key().position(), edit.value());
        }
        if (budget.hasRoomFor(growth)) {
            return true;
        }
        for (RowKey key : edits.stream().map(Commit.Edit::key).collect(toSet())) {
            Row old = find(key);
            growth -= old == null ? 0 : sizeOf(old.position(), old.value());
        }
        return budget.hasRoomFor(growth);
    }

    private static long sizeOf(Position position, @Nullable Bytes value) {
        return value == null ? 0 : RowBudget.sizeOf(position, value);
    }

    private void apply(Commit.Edit edit) {
        Space space = spaces.computeIfAbsent(edit.key().space(), id -> new Space());
        Position position = edit.key().position();
        Bytes value = edit.value();
        Slot slot = space.hashed.get(position);
        long growth = sizeOf(position, value) - sizeOf(position, slot == null ? null : slot.row.value());
        space.bytes += growth;
        budget.take(growth);
        if (value == null) {
            space.hashed.remove(position);
            space.ordered.remove(position);
        } else if (slot == null) {
            slot = new Slot(new Row(position, lastVersion, value));
            space.hashed.put(position, slot);
            space.ordered.put(position, slot);
        } else {
            // It keeps its position, so that the maps' key is not held twice.
            slot.row = new Row(slot.row.position(), lastVersion, value);
        }
    }
}
