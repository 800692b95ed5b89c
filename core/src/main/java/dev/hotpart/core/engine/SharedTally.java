package dev.hotpart.core.engine;

import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.time.RecurringJob;
import dev.hotpart.core.time.Timeline;

/** The counts of a cluster. Each server counts only its own changes, and adds them to the checkpoint every second. */
final class SharedTally extends Tally {
    private static final long SHARING_MILLIS = 1_000;

    private final RecurringJob sharing;

    SharedTally(Store store, Capacity capacity, Timeline timeline) {
        super(store, capacity, timeline);
        this.sharing = new RecurringJob(timeline, this::checkpointAll);
    }

    @Override
    void restore(Table table) {
        // The checkpoint holds every earlier change, and is read when it is needed.
    }

    @Override
    Checkpoint handedOver(Keyed part) {
        return Checkpoint.EMPTY.plus(checkpoints.get(Long.toString(part.space())));
    }

    @Override
    void changed(long space, Totals totals) {
        sharing.runBy(timeline.now() + SHARING_MILLIS);
    }

    @Override
    void save(long space, Checkpoint counted, Totals totals) {
        checkpoints.update(Long.toString(space), counted::plus);
        totals.items.addAndGet(-counted.items());
        totals.bytes.addAndGet(-counted.bytes());
    }
}
