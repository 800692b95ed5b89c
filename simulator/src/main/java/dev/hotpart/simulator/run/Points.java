package dev.hotpart.simulator.run;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.KeyHash;
import dev.hotpart.core.store.Position;

/**
 * Numbers every position that the simulation uses, in order: a point is a {@code long} with the partition key's hash in
 * its high bits, and a place among that key's items in its low {@link #SORT_BITS}.
 */
final class Points {
    static final int SORT_BITS = 30;
    static final long SORT_RANGE = 1L << SORT_BITS;
    static final long END = KeyHash.RANGE << SORT_BITS;

    private Points() {}

    static long of(Position position) {
        return (position.hash() << SORT_BITS)
                + (position.sort().length() == 0 ? 0 : position.sort().leadingLong());
    }

    static long hash(long point) {
        return point >> SORT_BITS;
    }

    static long sort(long point) {
        return point % SORT_RANGE;
    }

    static Position position(long point) {
        Position key = Position.atHash(hash(point));
        return sort(point) == 0 ? key : key.withSort(Bytes.ofLong(sort(point)));
    }
}
