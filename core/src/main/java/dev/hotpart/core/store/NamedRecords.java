package dev.hotpart.core.store;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.json.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Records kept by name, for the few that are held in memory and read back only when a store is opened. See
 * {@link Records}.
 */
public record NamedRecords<T extends Record>(Store store, FixedSpace space, Class<T> type) {
    private static final Position START = new Position(0, Bytes.ofLong(0), Bytes.EMPTY);

    /** See {@link Store#eventual}. */
    public NamedRecords<T> eventual() {
        return new NamedRecords<>(store.eventual(), space, type);
    }

    /** In the order of their names. */
    public List<T> all() {
        List<T> records = new ArrayList<>();
        Cursor rows = new Cursor(
                store, KeyRange.inPartition(space.id(), START, Bytes.EMPTY, Bytes.END), true, Integer.MAX_VALUE);
        for (Row row = rows.next(); row != null; row = rows.next()) {
            records.add(Records.read(row.value().array(), type));
        }
        return records;
    }

    public @Nullable T get(String name) {
        return recordIn(store.get(rowOf(name)));
    }

    /** Reads a record, and has a commit fail if it then changes. */
    public @Nullable T getAndExpect(Commit commit, String name) {
        Row row = store.eventual().get(rowOf(name));
        commit.expect(rowOf(name), row);
        return recordIn(row);
    }

    /** Replaces a record, whoever else is doing the same, and returns the new one. Null stands for none. */
    public @Nullable T update(String name, Function<@Nullable T, @Nullable T> edit) {
        while (true) {
            Commit commit = new Commit();
            T next = edit.apply(getAndExpect(commit, name));
            if (store.commit(next == null ? remove(commit, name) : put(commit, name, next))) {
                return next;
            }
        }
    }

    public void put(String name, T record) {
        store.commit(put(new Commit(), name, record));
    }

    public Commit put(Commit commit, String name, T record) {
        return commit.put(rowOf(name), Bytes.wrap(Records.write(record)));
    }

    public void remove(String name) {
        store.commit(remove(new Commit(), name));
    }

    public Commit remove(Commit commit, String name) {
        return commit.delete(rowOf(name));
    }

    private @Nullable T recordIn(@Nullable Row row) {
        return row == null ? null : Records.read(row.value().array(), type);
    }

    private RowKey rowOf(String name) {
        return new RowKey(space.id(), START.withSort(Bytes.utf8(name)));
    }
}
