package dev.hotpart.core.engine;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Get;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.hazard.Staleness;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.time.Timeline;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one item. */
public final class Reader {
    private final Store store;
    private final Lag lag;
    private final Meter meter;
    private final Timeline timeline;

    Reader(Store store, Lag lag, Meter meter, Timeline timeline) {
        this.store = store;
        this.lag = lag;
        this.meter = meter;
        this.timeline = timeline;
    }

    /** The whole item, before any projection, or null. */
    public @Nullable Item get(Exchange exchange, Get get) {
        Item item = find(exchange, get);
        exchange.memory().hold(item, get.projection() != null);
        charge(exchange, get, item);
        return item;
    }

    /**
     * As {@link #get}, for a batch whose reply may have no room for the item.
     *
     * @return false if the item does not fit; looking for it then costs what a miss does
     */
    public boolean offer(Exchange exchange, Get get, Predicate<Item> fits, Consumer<Item> take) {
        Item item = find(exchange, get);
        long bytes = item == null ? 0 : exchange.memory().sizeOf(item, get.projection() != null);
        exchange.memory().checkRoomFor(bytes);
        if (item != null && !fits.test(item)) {
            settle(exchange, get, Access.Result.UNPROCESSED, 0, null);
            return false;
        }
        exchange.memory().hold(bytes);
        charge(exchange, get, item);
        if (item != null) {
            take.accept(item);
        }
        return true;
    }

    private void charge(Exchange exchange, Get get, @Nullable Item item) {
        settle(exchange, get, Access.Result.DONE, Item.sizeOf(item), new Access.Images(item, item));
    }

    private void settle(
            Exchange exchange, Get get, Access.Result result, int size, Access.@Nullable Evidence evidence) {
        List<Charge> charges =
                List.of(Charge.ofItem(get.table(), get.key(), Direction.READ, Units.read(size, get.consistent())));
        meter.settle(exchange, new Access(get, result, charges, meter.admit(exchange, get, charges), evidence));
    }

    private @Nullable Item find(Exchange exchange, Get get) {
        Item item = lookUp(exchange, get);
        if (item != null) {
            lag.noteFound(exchange, get.table(), item, true);
        }
        return item;
    }

    private @Nullable Item lookUp(Exchange exchange, Get get) {
        RowKey key = get.key().row();
        lag.noteChances(exchange, get.consistent(), () -> KeyRange.only(key));
        Staleness staleness = lag.seenBy(exchange, get.consistent());
        if (staleness != null && staleness.affects(key.space())) {
            Staleness.Version stale = staleness.readFirst(KeyRange.only(key), true, timeline.now());
            if (stale != null) {
                exchange.attempt().noteStale(stale);
                return stale.item();
            }
        }
        Row row = (get.consistent() ? store : store.eventual()).get(key);
        return row == null ? null : Item.fromStored(row.value());
    }
}
