package dev.hotpart.simulator.workload;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.table.Direction;
import java.util.Locale;

/** The reads or the writes of a table or GSI. Each is limited, scaled and billed apart. */
public record CapacityDimension(TableOrGsi resource, Direction direction) {
    public double partitionLimit(Model model) {
        return model.get(direction == Direction.READ ? Setting.PARTITION_READ_UNITS : Setting.PARTITION_WRITE_UNITS);
    }

    /** "read" or "write". */
    public String verb() {
        return direction.name().toLowerCase(Locale.ROOT);
    }
}
