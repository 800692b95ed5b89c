package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.StoreFailure;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/**
 * Takes entries in any order, and keeps the latest for each key. They wait on the disk, since they may not fit in
 * memory.
 */
final class LatestEntries implements AutoCloseable {
    /** The sequence number, and whether the entry is a put. */
    private static final int HEADER_BYTES = Long.BYTES + 1;

    interface KeyValueConsumer {
        void accept(byte[] key, byte[] value) throws RocksDBException;
    }

    private final RocksDB scratch;
    private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
    private final Queue<Entry> deletedRanges = new PriorityQueue<>(Comparator.comparing(Entry::key));

    LatestEntries(Tuning tuning, Path folder) throws RocksDBException {
        scratch = RocksDB.open(tuning.options().setCreateIfMissing(true), folder.toString());
    }

    /** If a compaction has erased the sequence numbers of two entries for a key, the one added last wins. */
    void add(Entry entry) {
        if (entry.kind() == Entry.Kind.DELETE_RANGE) {
            deletedRanges.add(entry);
            return;
        }
        try {
            byte[] known = scratch.get(entry.key().array());
            if (known == null || sequenceOf(known) <= entry.sequence()) {
                ByteBuffer stored = ByteBuffer.allocate(
                                HEADER_BYTES + entry.value().length())
                        .putLong(entry.sequence())
                        .put((byte) (entry.kind() == Entry.Kind.PUT ? 1 : 0))
                        .put(entry.value().array());
                scratch.put(unlogged, entry.key().array(), stored.array());
            }
        } catch (RocksDBException e) {
            throw new StoreFailure("Cannot write the salvaged rows: " + e.getMessage() + ".", e);
        }
    }

    /** Gives, once and in order, the keys that have not been deleted. */
    void drainTo(KeyValueConsumer reader) throws RocksDBException {
        List<Entry> covering = new ArrayList<>();
        try (RocksIterator entries = scratch.newIterator()) {
            for (entries.seekToFirst(); entries.isValid(); entries.next()) {
                Bytes key = Bytes.wrap(entries.key());
                byte[] stored = entries.value();
                while (!deletedRanges.isEmpty() && deletedRanges.element().key().compareTo(key) <= 0) {
                    covering.add(deletedRanges.remove());
                }
                covering.removeIf(range -> range.value().compareTo(key) <= 0);
                if (stored[Long.BYTES] == 1
                        && covering.stream().noneMatch(range -> range.sequence() > sequenceOf(stored))) {
                    reader.accept(key.array(), Arrays.copyOfRange(stored, HEADER_BYTES, stored.length));
                }
            }
            entries.status();
        }
    }

    @Override
    public void close() {
        scratch.close();
        unlogged.close();
    }

    private static long sequenceOf(byte[] stored) {
        return ByteBuffer.wrap(stored).getLong();
    }
}
