package dev.hotpart.simulator.workload;

import org.jspecify.annotations.Nullable;

/** A table, or one of its GSIs: whatever has capacity and partitions of its own. */
public record TableOrGsi(String table, @Nullable String index) {
    public static TableOrGsi ofTable(String table) {
        return new TableOrGsi(table, null);
    }

    public boolean isIndex() {
        return index != null;
    }

    @Override
    public String toString() {
        return index == null ? "table " + table : "index " + index + " of " + table;
    }
}
