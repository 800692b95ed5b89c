package dev.hotpart.simulator.workload;

import dev.hotpart.core.capacity.Units;

/**
 * What a write does to one index.
 *
 * @param local an LSI shares its table's capacity and partitions
 * @param share of the writes that change the index at all
 * @param keyChanges whether the entry moves, which is a delete and a put
 */
public record IndexWrite(String index, boolean local, Sizes entrySize, Keys keys, double share, boolean keyChanges) {
    double units() {
        return entrySize.meanOf(Units::write) * (keyChanges ? 2 : 1);
    }

    TableOrGsi payer(String table) {
        return new TableOrGsi(table, local ? null : index);
    }

    IndexWrite withKeys(Keys other) {
        return new IndexWrite(index, local, entrySize, other, share, keyChanges);
    }
}
