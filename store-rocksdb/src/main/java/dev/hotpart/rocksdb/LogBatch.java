package dev.hotpart.rocksdb;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A record of the log: changes that were made together, with consecutive sequence numbers. */
record LogBatch(long first, int count, ByteBuffer changes) {
    static LogBatch of(ByteBuffer record) {
        return new LogBatch(record.getLong(), record.getInt(), record.slice());
    }

    long last() {
        return first + count - 1;
    }

    List<Entry> entries() {
        ByteBuffer in = changes.duplicate().order(LITTLE_ENDIAN);
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Entry.Kind kind = requireNonNull(Entry.Kind.of(in.get()));
            Bytes key = Bytes.wrap(Varints.readBytes(in));
            Bytes value = kind == Entry.Kind.DELETE ? Bytes.EMPTY : Bytes.wrap(Varints.readBytes(in));
            entries.add(new Entry(first + i, kind, key, value));
        }
        return entries;
    }
}
