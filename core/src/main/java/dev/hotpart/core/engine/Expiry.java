package dev.hotpart.core.engine;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.hazard.Hazards;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.index.ExpiryIndex;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.Catalog;
import dev.hotpart.core.table.PrimaryKey;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.core.time.RecurringJob;
import dev.hotpart.core.time.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Deletes expired items, for free, in the background. It reads only the front of each shard of the expiry index, and
 * sleeps until the next item is due.
 *
 * <p>Production deletes late by giving each shard its own delay. Items fall into shards by hash, so the delays spread
 * evenly while the stored rows stay the same in every mode.
 */
final class Expiry {
    private static final long SWEEP_INTERVAL_MILLIS = 1_000;
    static final long LATE_TTL_MILLIS = Duration.ofDays(2).toMillis();
    private static final long IGNORED_AGE_MILLIS = Duration.ofDays(5 * 365 + 1).toMillis();
    private static final int ROWS_PER_LEASE = 256;

    private final Behaviour behaviour;
    private final Hazards hazards;
    private final Catalog catalog;
    private final Store store;
    private final Committer committer;
    private final Timeline timeline;
    private final Map<Long, RecurringJob> jobs = new ConcurrentHashMap<>();

    Expiry(Behaviour behaviour, Hazards hazards, Catalog catalog, Store store, Committer committer, Timeline timeline) {
        this.behaviour = behaviour;
        this.hazards = hazards;
        this.catalog = catalog;
        this.store = store;
        this.committer = committer;
        this.timeline = timeline;
    }

    /** Whether an item would have been deleted by now, if TTL were prompt. */
    static boolean isOverdue(Table table, Item item, long now) {
        TimeToLive ttl = table.enabledTimeToLive();
        RowKey row = ttl == null ? null : ExpiryIndex.rowOf(ttl, PrimaryKey.ofItem(table, item), item);
        long age = row == null ? 0 : now - ExpiryIndex.expiryMillis(row.position());
        return age > 0 && age <= IGNORED_AGE_MILLIS;
    }

    void notice(Change change) {
        TimeToLive ttl = change.table().enabledTimeToLive();
        RowKey row = ttl == null ? null : ExpiryIndex.rowOf(ttl, change.key(), change.after());
        if (row != null) {
            sweepBy(change.table().identity(), dueTime(row.position()));
        }
    }

    void sweepBy(TableIdentity table, long time) {
        jobs.computeIfAbsent(table.space(), space -> new RecurringJob(timeline, () -> sweep(table)))
                .runBy(Math.max(time, timeline.now() + SWEEP_INTERVAL_MILLIS));
    }

    void forget(Table table) {
        jobs.remove(table.space());
    }

    private void sweep(TableIdentity identity) {
        for (int i = 0; i < ExpiryIndex.SHARDS; i++) {
            int shard = i;
            boolean more = true;
            while (more) {
                more = catalog.lease(() -> sweepSome(identity, shard));
            }
        }
    }

    /** Returns whether more of the shard may be due. */
    private boolean sweepSome(TableIdentity identity, int shard) {
        Table table = catalog.current(identity);
        TimeToLive ttl = table == null ? null : table.enabledTimeToLive();
        if (table == null || ttl == null || !table.status().isUsable()) {
            return false;
        }
        Cursor rows = new Cursor(store, ExpiryIndex.shard(ttl, shard), true, 16);
        for (int i = 0; i < ROWS_PER_LEASE; i++) {
            Row row = rows.next();
            if (row == null) {
                return false;
            }
            if (dueTime(row.position()) > timeline.now()) {
                sweepBy(identity, dueTime(row.position()));
                return false;
            }
            PrimaryKey key = PrimaryKey.ofItem(table, Item.fromStored(row.value()));
            committer.retrying(List.of(key.row()), () -> expire(table, ttl, key, row.position()));
        }
        return true;
    }

    /** Reads the item again, since its TTL may have been put off since the expiry row was read. */
    private Optional<Boolean> expire(Table table, TimeToLive ttl, PrimaryKey key, Position at) {
        RowKey expiryRow = new RowKey(ttl.space(), at);
        Row row = store.get(key.row());
        Item item = row == null ? null : Item.fromStored(row.value());
        boolean expires = expiryRow.equals(ExpiryIndex.rowOf(ttl, key, item))
                && timeline.now() - ExpiryIndex.expiryMillis(at) <= IGNORED_AGE_MILLIS;
        List<Change> changes = expires ? List.of(Change.of(table, key, item, null)) : List.of();
        Commit commit = new Commit().expect(key.row(), row).delete(expiryRow);
        return committer.commit(commit, changes, Origin.TIME_TO_LIVE) ? Optional.of(expires) : Optional.empty();
    }

    private long dueTime(Position row) {
        long delay = 0;
        if (hazards.isOn(Hazard.LATE_TTL)) {
            delay = LATE_TTL_MILLIS;
        } else if (behaviour.isProduction()) {
            delay = behaviour.model().whole(Setting.TTL_DELAY_MAX)
                    * (ExpiryIndex.shardOf(row) + 1)
                    / ExpiryIndex.SHARDS;
        }
        return ExpiryIndex.expiryMillis(row) + delay;
    }
}
