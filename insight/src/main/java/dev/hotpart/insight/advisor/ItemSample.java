package dev.hotpart.insight.advisor;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.table.Table;
import java.util.ArrayList;
import java.util.List;

/** The stored items that the advisor is shown of a table. */
final class ItemSample {
    private static final int MOST_ITEMS = 2_000;
    private static final int MOST_BYTES = 4 << 20;
    private static final int MOST_FURTHER_PARTITIONS = 64;

    private ItemSample() {}

    /**
     * The first items, then one from each of the next partition keys, so that one large key cannot pass for them all.
     */
    static List<Item> of(Engine engine, Table table) {
        List<Item> items = new ArrayList<>();
        if (engine.catalog().current(table.identity()) == null) {
            return items;
        }
        KeyRange all = KeyRange.all(table.space());
        Cursor rows = new Cursor(engine.store(), all, true, MOST_ITEMS);
        long bytes = 0;
        int further = 0;
        for (Row row = rows.next(); row != null && further < MOST_FURTHER_PARTITIONS; row = rows.next()) {
            items.add(Item.fromStored(row.value()));
            bytes += row.value().length();
            if (items.size() >= MOST_ITEMS || bytes >= MOST_BYTES) {
                further++;
                rows = new Cursor(engine.store(), all.beyond(row.position().withSort(Bytes.END), true), true, 1);
            }
        }
        return items;
    }
}
