package dev.hotpart.core.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.capacity.Quotas;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import dev.hotpart.core.table.Catalog;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Status;
import dev.hotpart.core.table.StreamDefinition;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.core.time.Timeline;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes tables and indexes through their states.
 *
 * <p>A change publishes a definition that says what is under way, such as an index that is CREATING. The step that
 * finishes it follows from that definition alone, so it is taken up again after a restart: after a delay where statuses
 * take time, and otherwise at once. Rows are dropped before the definition that names them, so a crash leaves no rows
 * without a definition.
 */
public final class Lifecycle {
    private final Behaviour behaviour;
    private final Catalog catalog;
    private final Store store;
    private final Capacity capacity;
    private final Tally tally;
    private final Expiry expiry;
    private final StreamRetention retention;
    private final Timeline timeline;
    private final Backfill backfill;
    private final Quotas quotas;

    Lifecycle(
            Behaviour behaviour,
            Catalog catalog,
            Store store,
            Capacity capacity,
            Tally tally,
            Expiry expiry,
            StreamRetention retention,
            Timeline timeline) {
        this.behaviour = behaviour;
        this.catalog = catalog;
        this.store = store;
        this.capacity = capacity;
        this.tally = tally;
        this.expiry = expiry;
        this.retention = retention;
        this.timeline = timeline;
        this.backfill = new Backfill(catalog, store);
        this.quotas = new Quotas(behaviour.model());
    }

    /** Returns the table as it stands afterwards. */
    public Table create(Table table, Origin origin) {
        Table published = catalog.change(() -> {
            NavigableMap<String, Table> account =
                    catalog.tables(table.identity().namespace());
            if (account.containsKey(table.name())) {
                throw new ApiException(ErrorType.RESOURCE_IN_USE, "Table already exists: " + table.name());
            }
            if (behaviour.isProduction()) {
                quotas.checkFits(table, account.values());
            }
            capacity.checkRoom();
            return catalog.publish(origin == Origin.SET_UP || !behaviour.delaysStatuses() ? table.created() : table);
        });
        proceed(null, published);
        return published;
    }

    /**
     * Changes a definition, and returns the table as it stands afterwards, or last stood.
     *
     * @param edit is given the present version; if it throws, nothing changes
     */
    public Table change(Table table, UnaryOperator<Table> edit) {
        List<Table> versions = catalog.change(() -> {
            Table before = catalog.current(table.identity());
            if (before == null) {
                throw notFound(table.name());
            }
            Table after = edit.apply(before);
            if (after.globalIndexes().size() > before.globalIndexes().size()) {
                capacity.checkRoom();
            }
            if (behaviour.isProduction()) {
                quotas.checkFits(
                        after, catalog.tables(table.identity().namespace()).values());
                quotas.checkChange(before, after, now());
            }
            return List.of(before, catalog.publish(after));
        });
        proceed(versions.get(0), versions.get(1));
        return requireNonNullElse(catalog.current(table.identity()), versions.get(1));
    }

    /**
     * Applies auto scaling's new capacity at once, since auto scaling has already waited out the delay.
     *
     * @throws ApiException if the table or GSI is gone, on-demand or changing, or a quota forbids it
     */
    public Table scale(Table table, Keyed payer, Direction direction, long units) {
        return change(table, current -> current.scaled(payer.space(), direction, units, now()));
    }

    /** Deletes every table and stream at once, protected or not. */
    public void deleteAll() {
        catalog.tables().forEach(this::delete);
        catalog.streams().forEach(retention::drop);
    }

    /** Deletes a table at once, protected or not. */
    public void delete(Table table) {
        revise(table.identity(), current -> current.with(Status.DELETING, current.provisioning()));
        drop(table.identity());
    }

    /** Brings what this process keeps in memory into line with a change, whichever server made it. */
    void follow(@Nullable Table before, @Nullable Table after) {
        if (after != null) {
            capacity.configure(after, timeline.now());
        }
        retention.watch(after == null ? requireNonNull(before) : after);
        if (before == null) {
            return;
        }
        Set<Long> kept = after == null
                ? Set.of()
                : after.parts().stream().map(Keyed::space).collect(Collectors.toSet());
        before.parts().stream().filter(part -> !kept.contains(part.space())).forEach(part -> {
            tally.forget(part);
            capacity.forget(part);
        });
        if (after == null) {
            expiry.forget(before);
        }
    }

    /** Takes up whatever was under way when the store was last open, or on a server that has gone. Steps may repeat. */
    void resume() {
        for (StreamDefinition stream : catalog.streams()) {
            retention.resume(stream);
        }
        for (Table table : catalog.tables()) {
            proceed(null, table);
        }
    }

    static ApiException notFound(String table) {
        return new ApiException(
                ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Table: " + table + " not found");
    }

    /** Starts each piece of work that a version calls for and the one before did not. */
    private void proceed(@Nullable Table before, Table after) {
        TableIdentity identity = after.identity();
        if (before == null || before.status() != after.status()) {
            switch (after.status()) {
                case CREATING -> after(Setting.CREATE_TABLE_TIME, () -> revise(identity, Table::created));
                case UPDATING ->
                    after(
                            Setting.UPDATE_TABLE_TIME,
                            () -> revise(
                                    identity,
                                    table -> table.with(
                                            Status.ACTIVE, table.provisioning().settled())));
                case DELETING -> after(Setting.DELETE_TABLE_TIME, () -> drop(identity));
                case ACTIVE -> {}
            }
        }
        if (!after.status().isUsable()) {
            return;
        }
        for (GlobalIndex index : after.globalIndexes()) {
            if (before == null
                    || !(before.index(index.name()) instanceof GlobalIndex old && old.status() == index.status())) {
                proceed(after, index);
            }
        }
        TimeToLive ttl = after.timeToLive();
        if (ttl != null && (before == null || !ttl.equals(before.timeToLive()))) {
            nowOrLater(() -> proceed(identity, ttl));
        }
    }

    private void proceed(Table table, GlobalIndex index) {
        switch (index.status()) {
            case CREATING ->
                after(Setting.BACKFILL_TIME, () -> {
                    backfill.index(table.identity(), index);
                    tally.recount(table, index);
                    finish(table.identity(), index, Lifecycle::activated);
                });
            case UPDATING ->
                after(Setting.UPDATE_TABLE_TIME, () -> finish(table.identity(), index, Lifecycle::activated));
            case DELETING ->
                after(Setting.DELETE_TABLE_TIME, () -> {
                    store.drop(index.space());
                    finish(table.identity(), index, (current, dropped) -> current.withoutIndex(dropped.name()));
                    tally.discard(index);
                });
            case ACTIVE -> {}
        }
    }

    private void proceed(TableIdentity identity, TimeToLive ttl) {
        if (!ttl.enabled()) {
            store.drop(ttl.space());
            return;
        }
        if (!ttl.backfilled()) {
            backfill.expiries(identity, ttl);
            revise(
                    identity,
                    table -> ttl.equals(table.timeToLive()) ? table.withTimeToLive(ttl.afterBackfill()) : table);
        }
        expiry.sweepBy(identity, timeline.now());
    }

    /** Leaves alone an index that has since changed state, or been replaced by another of its name. */
    private void finish(TableIdentity identity, GlobalIndex index, BiFunction<Table, GlobalIndex, Table> step) {
        revise(
                identity,
                table -> table.index(index.name()) instanceof GlobalIndex current
                                && current.space() == index.space()
                                && current.status() == index.status()
                        ? step.apply(table, current)
                        : table);
    }

    private static Table activated(Table table, GlobalIndex index) {
        return table.withIndex(index.with(Status.ACTIVE, index.provisioning().settled()));
    }

    /** Nothing writes to a table that is DELETING, so its rows go without holding up the others. */
    private void drop(TableIdentity identity) {
        Table doomed = catalog.current(identity);
        if (doomed == null) {
            return;
        }
        doomed.parts().forEach(part -> store.drop(part.space()));
        if (doomed.timeToLive() != null) {
            store.drop(doomed.timeToLive().space());
        }
        catalog.change(() -> Optional.ofNullable(catalog.current(identity)).map(table -> {
            StreamDefinition open = table.enabledStream();
            return catalog.remove(table, open == null ? null : open.closedAt(now()));
        }));
        doomed.parts().forEach(tally::discard);
    }

    private void revise(TableIdentity identity, UnaryOperator<Table> step) {
        catalog.change(() -> Optional.ofNullable(catalog.current(identity))
                .filter(table -> table.status() != Status.DELETING)
                .map(table -> catalog.publish(step.apply(table))));
    }

    private void after(Setting delay, Runnable step) {
        if (behaviour.delaysStatuses()) {
            timeline.after(behaviour.model().whole(delay), step);
        } else {
            nowOrLater(step);
        }
    }

    /** A step that the store fails, as on a full disk, is left to the timeline, which keeps trying. */
    private void nowOrLater(Runnable step) {
        try {
            step.run();
        } catch (StoreFailure failure) {
            timeline.after(0, step);
        }
    }

    private Instant now() {
        return Instant.ofEpochMilli(timeline.now());
    }
}
