package dev.hotpart.core.engine;

import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.time.Timeline;

/**
 * The counts of a server that has its store to itself. When the store is opened, a small table or index is counted
 * again. A large one starts from its last checkpoint, which a crash leaves a few writes behind.
 */
final class LocalTally extends Tally {
    private static final long RECOUNTED_BYTES = 16 << 20;
    private static final int CHANGES_PER_CHECKPOINT = 256;

    private final boolean isKept;

    LocalTally(Store store, Capacity capacity, Timeline timeline) {
        super(store, capacity, timeline);
        this.isKept = store.blocks();
    }

    @Override
    void restore(Table table) {
        table.parts().forEach(part -> restore(table, part));
    }

    @Override
    Checkpoint handedOver(Keyed part) {
        return Checkpoint.EMPTY;
    }

    @Override
    void changed(long space, Totals totals) {
        if (isKept && totals.unsaved.get() >= CHANGES_PER_CHECKPOINT) {
            checkpoint(space, totals);
        }
    }

    @Override
    void save(long space, Checkpoint counted, Totals totals) {
        checkpoints.put(Long.toString(space), counted);
    }

    private void restore(Table table, Keyed part) {
        Checkpoint saved = checkpoints.get(Long.toString(part.space()));
        if (saved == null || saved.bytes() + saved.items() * Units.ROW_OVERHEAD_BYTES < RECOUNTED_BYTES) {
            countRows(table, part);
            return;
        }
        Totals totals = totals(part);
        totals.items.set(saved.items());
        totals.bytes.set(saved.bytes());
        totals.collections.restore(saved.collections());
        spreadOverPartitions(table, part);
    }
}
