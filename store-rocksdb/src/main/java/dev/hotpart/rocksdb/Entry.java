package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One change to RocksDB, as a log or a table file holds it.
 *
 * @param sequence counts the changes from 1, with no gaps; a compaction may replace that of a key's oldest entry by 0
 * @param value for a range, the key before which it ends
 */
record Entry(long sequence, Kind kind, Bytes key, Bytes value) {
    enum Kind {
        PUT,
        DELETE,
        DELETE_RANGE;

        /** Null for a code in RocksDB's db/dbformat.h that Hotpart never writes. */
        static @Nullable Kind of(byte code) {
            return switch (code) {
                case 0 -> DELETE;
                case 1 -> PUT;
                case 15 -> DELETE_RANGE;
                default -> null;
            };
        }
    }
}
