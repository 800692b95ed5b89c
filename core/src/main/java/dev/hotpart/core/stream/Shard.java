package dev.hotpart.core.stream;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.KeyHash;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.StreamDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * The changes to one slice of a table's partition keys: records numbered from 1, and a head row that holds the last
 * number.
 *
 * <p>A record takes its number in the same commit that changes its item and moves the head. So the numbers have no gaps
 * and appear in order, and a reader that has seen one can never be overtaken by an earlier one.
 */
public record Shard(Store store, StreamDefinition stream, int index) {
    public static final long RETENTION_MILLIS = Duration.ofDays(1).toMillis();

    private static final int MAX_READ_BYTES = 1 << 20;
    private static final int TRIM_BATCH = 256;

    public record Numbered(long sequence, StreamRecord record) {}

    public static List<Shard> all(Store store, StreamDefinition stream) {
        return IntStream.range(0, stream.shards())
                .mapToObj(index -> new Shard(store, stream, index))
                .toList();
    }

    public static Shard holding(Store store, StreamDefinition stream, Position item) {
        return new Shard(store, stream, KeyHash.sliceOf(item.hash(), stream.shards()));
    }

    /** Ids sort as the shards do. */
    public String id() {
        return String.format(
                Locale.ROOT,
                "shardId-%020d-%08x",
                stream.created().toEpochMilli(),
                stream.space() * KeyHash.SLICES + index);
    }

    public RowKey head() {
        return new RowKey(stream.space(), positionOf(0));
    }

    /** Adds records to a commit, which fails if anyone else appends first. */
    public void append(List<StreamRecord> records, Commit commit) {
        Row head = store.eventual().get(head());
        long sequence = head == null ? 0 : head.value().leadingLong();
        for (StreamRecord record : records) {
            commit.put(new RowKey(stream.space(), positionOf(++sequence)), record.stored());
        }
        commit.expect(head(), head).put(head(), Bytes.ofLong(sequence));
    }

    /** Zero if there has been no record. */
    public long lastSequence() {
        Row head = store.get(head());
        return head == null ? 0 : head.value().leadingLong();
    }

    /** The number of the oldest record that is kept, or of the next if there is none. */
    public long firstSequence() {
        // The head is read first: a record added between the two reads is then found, not skipped.
        long next = lastSequence() + 1;
        Row first = cursor(1, 1).next();
        return first == null ? next : first.position().sort().leadingLong();
    }

    /** Records from a number on, up to a count or 1 MB. */
    public List<Numbered> read(long from, int limit) {
        List<Numbered> records = new ArrayList<>();
        Cursor cursor = cursor(from, limit);
        long bytes = 0;
        while (records.size() < limit && cursor.peek() != null) {
            Row row = requireNonNull(cursor.next());
            StreamRecord record = StreamRecord.fromStored(row.value());
            bytes += record.size();
            if (bytes > MAX_READ_BYTES && !records.isEmpty()) {
                break;
            }
            records.add(new Numbered(row.position().sort().leadingLong(), record));
        }
        return records;
    }

    /**
     * Deletes the records that are past retention, and returns when the next will be, if any is left.
     *
     * @param pastTime gives the time at which a record with some stamp is taken to have been written
     */
    public OptionalLong trim(long now, LongUnaryOperator pastTime) {
        Cursor rows = cursor(1, TRIM_BATCH);

        long lastExpired = 0;
        long nextExpiry = Long.MAX_VALUE;
        // Records are in the order of their writing, so one that has expired takes all before it along. Only a record
        // from a clock that had been moved, before a restart, can seem newer than those after it.
        for (Row row = rows.next(); row != null; row = rows.next()) {
            long stamp = StreamRecord.timeOf(row.value());
            long expiry = pastTime.applyAsLong(stamp) + RETENTION_MILLIS;
            if (expiry <= now) {
                lastExpired = row.position().sort().leadingLong();
                nextExpiry = Long.MAX_VALUE;
            } else {
                nextExpiry = Math.min(nextExpiry, expiry);
                if (stamp <= now) {
                    break;
                }
            }
        }
        if (lastExpired > 0) {
            trimTo(lastExpired);
        }
        return nextExpiry == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(nextExpiry);
    }

    /** Deletes the records up to and including a number, oldest first. */
    public void trimTo(long last) {
        for (long next = firstSequence(); next <= last; ) {
            Commit commit = new Commit();
            for (int i = 0; i < TRIM_BATCH && next <= last; i++) {
                commit.delete(new RowKey(stream.space(), positionOf(next++)));
            }
            store.commit(commit);
        }
    }

    private Cursor cursor(long from, int expectedRows) {
        KeyRange range = new KeyRange(
                stream.space(), positionOf(from), Position.ofSlice(index).withSort(Bytes.END));
        return new Cursor(store, range, true, expectedRows);
    }

    private Position positionOf(long sequence) {
        return Position.ofSlice(index).withSort(Bytes.ofLong(sequence));
    }
}
