package dev.hotpart.core.store;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.KeyHash;
import java.util.Collections;
import java.util.NavigableMap;

/** The rows of a key space from one position up to, but not including, another. */
public record KeyRange(long space, Position from, Position to) {
    public static KeyRange all(long space) {
        return segment(space, 0, 1);
    }

    public static KeyRange only(RowKey key) {
        return new KeyRange(key.space(), key.position(), key.position().next());
    }

    /** One of {@code total} equal shares of the hashes. */
    public static KeyRange segment(long space, long segment, long total) {
        return new KeyRange(
                space,
                Position.atHash(KeyHash.RANGE * segment / total),
                Position.atHash(KeyHash.RANGE * (segment + 1) / total));
    }

    /** Sort keys from {@code from} up to {@code to} in the partition that holds {@code member}. */
    public static KeyRange inPartition(long space, Position member, Bytes from, Bytes to) {
        return new KeyRange(space, member.withSort(from), member.withSort(to));
    }

    public boolean isEmpty() {
        return from.compareTo(to) >= 0;
    }

    public boolean contains(Position position) {
        return from.compareTo(position) <= 0 && position.compareTo(to) < 0;
    }

    /** What is left to read once a reader has reached a position. */
    public KeyRange beyond(Position position, boolean forward) {
        if (forward) {
            return position.compareTo(from) < 0 ? this : new KeyRange(space, position.next(), to);
        }
        return position.compareTo(to) > 0 ? this : new KeyRange(space, from, position);
    }

    /** What has been read once a reader has reached a position, which is included. */
    public KeyRange through(Position position, boolean forward) {
        return forward ? new KeyRange(space, from, position.next()) : new KeyRange(space, position, to);
    }

    /** The part of a map that lies in this range, in the order of reading. */
    public <V> NavigableMap<Position, V> slice(NavigableMap<Position, V> map, boolean forward) {
        if (isEmpty()) {
            return Collections.emptyNavigableMap();
        }
        NavigableMap<Position, V> slice = map.subMap(from, true, to, false);
        return forward ? slice : slice.descendingMap();
    }
}
