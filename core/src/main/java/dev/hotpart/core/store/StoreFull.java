package dev.hotpart.core.store;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.memory.MemoryShortage;

/** A commit was refused, whole, because it would take a store in memory past its limit. */
public final class StoreFull extends StoreFailure {
    StoreFull(long limitBytes) {
        super(
                "Hotpart's memory is full: items, indexes and streams may take " + (limitBytes >> 20)
                        + " MB, so nothing was written. Delete items or tables, turn a stream off, keep the data on disk "
                        + "with --data, or " + MemoryShortage.LARGER_HEAP + ".",
                null);
    }

    /** What a caller is told. */
    public MemoryShortage toRefusal() {
        return MemoryShortage.full(requireNonNull(getMessage()));
    }
}
