package dev.hotpart.core.engine;

import dev.hotpart.core.hazard.Attempt;
import dev.hotpart.core.hazard.Staleness;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.Store;
import org.jspecify.annotations.Nullable;

/** The rows of a range as one read sees them: those in the store, with older versions where a write is still hidden. */
final class View {
    record Entry(Position position, Item item) {}

    private final Cursor cursor;
    private final @Nullable Staleness staleness;
    private final Attempt attempt;
    private final boolean forward;
    private final long now;
    private KeyRange unread;

    /** @param staleness null for a strongly consistent read */
    View(
            Store store,
            @Nullable Staleness staleness,
            Attempt attempt,
            KeyRange range,
            boolean forward,
            int expectedRows,
            long now) {
        this.cursor = new Cursor(store, range, forward, expectedRows);
        this.staleness = staleness != null && staleness.affects(range.space()) ? staleness : null;
        this.attempt = attempt;
        this.unread = range;
        this.forward = forward;
        this.now = now;
    }

    /** Null at the end of the range. */
    @Nullable
    Entry next() {
        while (staleness != null) {
            Row stored = cursor.peek();
            Staleness.Version stale = staleness.readFirst(
                    stored == null ? unread : unread.through(stored.position(), forward), forward, now);
            if (stale == null) {
                unread = stored == null ? unread : unread.beyond(stored.position(), forward);
                break;
            }
            attempt.noteStale(stale);
            unread = unread.beyond(stale.position(), forward);
            if (stored != null && stored.position().equals(stale.position())) {
                cursor.next();
            }
            if (stale.item() != null) {
                return new Entry(stale.position(), stale.item());
            }
        }
        Row row = cursor.next();
        return row == null ? null : new Entry(row.position(), Item.fromStored(row.value()));
    }
}
