package dev.hotpart.core.store;

import dev.hotpart.core.item.Bytes;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that rows may take, shared by a store and all its forks. */
public final class RowBudget {
    /** The objects around one row's three arrays, with its entries in a store's maps. */
    private static final int ROW_OVERHEAD_BYTES = 272;

    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    RowBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    static long sizeOf(Position position, Bytes value) {
        return (long) ROW_OVERHEAD_BYTES
                + position.partition().length()
                + position.sort().length()
                + value.length();
    }

    boolean hasRoomFor(long bytes) {
        return bytes <= 0 || usedBytes.get() + bytes <= limitBytes;
    }

    /** @param bytes negative to give room back */
    void take(long bytes) {
        usedBytes.addAndGet(bytes);
    }

    StoreFull full() {
        return new StoreFull(limitBytes);
    }
}
