package dev.hotpart.insight.evidence;

import dev.hotpart.core.table.Direction;
import org.jspecify.annotations.Nullable;

/** The read units, or the write units, that one table or GSI has consumed. */
public final class ResourceLoad {
    private static final long MINUTE = 60_000;

    private final TableEvidence table;
    private final @Nullable String index;
    private final Direction direction;
    private double units;
    private long minute;
    private double unitsThisMinute;
    private double unitsInBusiestMinute;

    ResourceLoad(TableEvidence table, @Nullable String index, Direction direction) {
        this.table = table;
        this.index = index;
        this.direction = direction;
    }

    void add(double spent, long time) {
        if (time / MINUTE > minute) {
            minute = time / MINUTE;
            unitsThisMinute = 0;
        }
        units += spent;
        unitsThisMinute += spent;
        unitsInBusiestMinute = Math.max(unitsInBusiestMinute, unitsThisMinute);
    }

    public TableEvidence table() {
        return table;
    }

    /** Null for the table itself, which pays for its LSIs too. */
    public @Nullable String index() {
        return index;
    }

    public Direction direction() {
        return direction;
    }

    public double units() {
        return units;
    }

    /** Units a second, over the busiest minute. */
    public double peak() {
        return unitsInBusiestMinute / 60;
    }

    public double partitionLimit() {
        return table.partitionLimit(direction);
    }
}
