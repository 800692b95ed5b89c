package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded writes to a store, and the rows that it should hold after each. */
final class History {
    static final long DROPPED_SPACE = 65;

    private static final long FIRST_SPACE = 64;
    private static final int SPACES = 4;

    final List<Map<RowKey, Bytes>> states = new ArrayList<>(List.of(Map.of()));
    private final Random random = new Random(1);

    /** Two runs that stop cleanly, the second of which drops a key space. */
    static History inTwoTableFiles(Path folder) {
        History history = new History();
        try (Store store = RocksStore.open(folder)) {
            history.write(store, 150);
        }
        try (Store store = RocksStore.open(folder)) {
            history.drop(store, DROPPED_SPACE);
            history.write(store, 60);
        }
        return history;
    }

    Map<RowKey, Bytes> latest() {
        return states.get(states.size() - 1);
    }

    void write(Store store, int commits) {
        for (int i = 0; i < commits; i++) {
            Map<RowKey, Bytes> rows = new HashMap<>(latest());
            Commit commit = new Commit();
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                RowKey key = new RowKey(
                        FIRST_SPACE + random.nextInt(SPACES),
                        new Position(random.nextInt(60), Bytes.utf8("p"), Bytes.EMPTY));
                if (random.nextInt(5) == 0) {
                    commit.delete(key);
                    rows.remove(key);
                } else {
                    rows.put(key, value(key.space()));
                    commit.put(key, rows.get(key));
                }
            }
            store.commit(commit);
            states.add(rows);
        }
        store.sync();
    }

    static Map<RowKey, Bytes> rowsOf(Store store) {
        Map<RowKey, Bytes> rows = new HashMap<>();
        for (long space = FIRST_SPACE; space < FIRST_SPACE + SPACES; space++) {
            Cursor cursor = new Cursor(store, KeyRange.all(space), true, Integer.MAX_VALUE);
            for (Row row = cursor.next(); row != null; row = cursor.next()) {
                rows.put(new RowKey(space, row.position()), row.value());
            }
        }
        return rows;
    }

    private void drop(Store store, long space) {
        store.drop(space);
        Map<RowKey, Bytes> rows = new HashMap<>(latest());
        rows.keySet().removeIf(key -> key.space() == space);
        states.add(rows);
    }

    /** The values of the first key space do not compress, so table files have blocks of both kinds. */
    private Bytes value(long space) {
        byte[] noise = new byte[space == FIRST_SPACE ? 600 : 40];
        random.nextBytes(noise);
        return Bytes.wrap(noise).concat(Bytes.utf8(space == FIRST_SPACE ? "" : "text ".repeat(random.nextInt(150))));
    }
}
