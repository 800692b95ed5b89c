package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;

/** RocksDB's keys from one to another, both included. */
record KeySpan(Bytes first, Bytes last) {
    static final KeySpan ALL = new KeySpan(Bytes.EMPTY, Bytes.END);

    boolean overlaps(KeySpan other) {
        return first.compareTo(other.last) <= 0 && other.first.compareTo(last) <= 0;
    }

    KeySpan within(KeySpan other) {
        return new KeySpan(
                first.compareTo(other.first) > 0 ? first : other.first,
                last.compareTo(other.last) < 0 ? last : other.last);
    }
}
