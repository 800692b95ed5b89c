package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * A store in a folder. Commits take turns to check their expectations and append to the log, which takes microseconds;
 * the wait for the disk comes later, in {@link #sync}, and is shared.
 */
public final class RocksStore implements Store {
    private static final System.Logger LOG = System.getLogger(RocksStore.class.getName());

    /** Versions are reserved on disk this many at a time, so that none is used again after a crash. */
    private static final long VERSION_BLOCK = 1 << 24;

    /** Dropping a key space this large is worth a compaction at once. */
    private static final long RECLAIM_BYTES = 8 << 20;

    private final Database database;
    private final GroupSync syncs;
    private final WriteOptions unsynced = new WriteOptions();

    /** Guards the versions, and makes a check and its write one step. */
    private final Object turn = new Object();

    private long lastVersion;
    private long reservedVersions;

    private RocksStore(Database database) {
        this.database = database;
        syncs = new GroupSync(database::syncLog);
    }

    /**
     * Creates the folder if need be.
     *
     * @throws StoreFailure if the folder is in use, is damaged, is in a newer format or holds something else
     */
    public static RocksStore open(Path path) {
        return open(path, warning -> LOG.log(System.Logger.Level.WARNING, warning));
    }

    static RocksStore open(Path path, Consumer<String> warnings) {
        DataFolder folder = DataFolder.claim(path);
        try {
            NativeLibrary.load();
            return new RocksStore(new Database(folder, warnings));
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    @Override
    public @Nullable Row get(RowKey key) {
        return database.read(rocks -> Optional.ofNullable(rocks.get(RowCodec.key(key))))
                .map(value -> RowCodec.row(key.position(), value))
                .orElse(null);
    }

    @Override
    public List<@Nullable Row> getAll(List<RowKey> keys) {
        // RocksDB's multiGetAsList would report a row that it cannot read as absent.
        return database.read(rocks -> {
            Snapshot moment = rocks.getSnapshot();
            try (ReadOptions atOnce = new ReadOptions().setSnapshot(moment)) {
                List<@Nullable Row> rows = new ArrayList<>(keys.size());
                for (RowKey key : keys) {
                    byte[] value = rocks.get(atOnce, RowCodec.key(key));
                    rows.add(value == null ? null : RowCodec.row(key.position(), value));
                }
                return rows;
            } finally {
                rocks.releaseSnapshot(moment);
            }
        });
    }

    @Override
    public List<Row> range(KeyRange range, boolean forward, int limit) {
        if (range.isEmpty() || limit == 0) {
            return List.of();
        }
        return database.read(rocks -> {
            // With bounds, RocksDB does not look past the range for a row that is still alive.
            try (Slice from = new Slice(RowCodec.key(range.space(), range.from()));
                    Slice to = new Slice(RowCodec.key(range.space(), range.to()));
                    ReadOptions bounds =
                            new ReadOptions().setIterateLowerBound(from).setIterateUpperBound(to);
                    RocksIterator rows = rocks.newIterator(bounds)) {
                return take(rows, forward, limit);
            }
        });
    }

    @Override
    public boolean commit(Commit commit) {
        synchronized (turn) {
            if (!database.read(rocks -> holds(rocks, commit))) {
                return false;
            }
            if (!commit.edits().isEmpty()) {
                write(rocks -> apply(rocks, commit.edits()));
            }
            return true;
        }
    }

    @Override
    public void drop(long space) {
        KeyRange all = KeyRange.all(space);
        byte[] from = RowCodec.key(space, all.from());
        byte[] to = RowCodec.key(space, all.to());
        synchronized (turn) {
            write(rocks -> {
                rocks.deleteRange(unsynced, from, to);
                reclaim(rocks, from, to);
            });
        }
    }

    @Override
    public void sync() {
        syncs.await();
    }

    @Override
    public boolean blocks() {
        return true;
    }

    @Override
    public void close() {
        database.close();
        unsynced.close();
    }

    private interface RocksWrite {
        void apply(RocksDB rocks) throws RocksDBException;
    }

    private void write(RocksWrite change) {
        database.write(rocks -> {
            change.apply(rocks);
            return true;
        });
        syncs.wrote();
    }

    private static List<Row> take(RocksIterator rows, boolean forward, int limit) throws RocksDBException {
        List<Row> found = new ArrayList<>();
        long bytes = 0;
        if (forward) {
            rows.seekToFirst();
        } else {
            rows.seekToLast();
        }
        while (rows.isValid()) {
            Row row = RowCodec.row(RowCodec.position(rows.key()), rows.value());
            found.add(row);
            bytes += row.value().length();
            if (found.size() == limit || bytes >= RANGE_BYTES) {
                break;
            } else if (forward) {
                rows.next();
            } else {
                rows.prev();
            }
        }
        // An iterator that fails looks like one that has ended.
        rows.status();
        return found;
    }

    private static boolean holds(RocksDB rocks, Commit commit) throws RocksDBException {
        for (Commit.Expectation expected : commit.expectations()) {
            if (leadingLong(rocks, RowCodec.key(expected.key())) != expected.version()) {
                return false;
            }
        }
        return true;
    }

    /** Zero, which is also {@link Commit#ABSENT}, if there is no such key. */
    private static long leadingLong(RocksDB rocks, byte[] key) throws RocksDBException {
        byte[] start = new byte[Long.BYTES];
        return rocks.get(key, start) == RocksDB.NOT_FOUND ? 0 : RowCodec.version(start);
    }

    private void apply(RocksDB rocks, List<Commit.Edit> edits) throws RocksDBException {
        long version = nextVersion(rocks);
        try (WriteBatch batch = new WriteBatch()) {
            for (Commit.Edit edit : edits) {
                Bytes value = edit.value();
                if (value == null) {
                    batch.delete(RowCodec.key(edit.key()));
                } else {
                    batch.put(RowCodec.key(edit.key()), RowCodec.value(version, value));
                }
            }
            rocks.write(unsynced, batch);
        }
    }

    private long nextVersion(RocksDB rocks) throws RocksDBException {
        if (lastVersion == reservedVersions) {
            long used = leadingLong(rocks, RowCodec.RESERVED_VERSIONS);
            rocks.put(
                    RowCodec.RESERVED_VERSIONS,
                    Bytes.ofLong(used + VERSION_BLOCK).array());
            rocks.syncWal();
            lastVersion = used;
            reservedVersions = used + VERSION_BLOCK;
        }
        return ++lastVersion;
    }

    /** Flushes a large range deletion, which frees no disk space until then. A quiet server might never flush it. */
    private static void reclaim(RocksDB rocks, byte[] from, byte[] to) throws RocksDBException {
        try (Slice start = new Slice(from);
                Slice end = new Slice(to);
                FlushOptions background =
                        new FlushOptions().setWaitForFlush(false).setAllowWriteStall(true)) {
            if (rocks.getApproximateSizes(List.of(new Range(start, end)), SizeApproximationFlag.INCLUDE_FILES)[0]
                    > RECLAIM_BYTES) {
                rocks.flush(background);
            }
        }
    }
}
