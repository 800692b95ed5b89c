package dev.hotpart.services.scaling;

import dev.hotpart.core.table.Catalog;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Provisioning;
import dev.hotpart.core.table.Status;
import dev.hotpart.core.table.Table;
import org.jspecify.annotations.Nullable;

/** The table or GSI that a target names, as it stands. */
record Scalable(Table table, Keyed payer, Provisioning provisioning, long units) {
    /** Null if there is none. */
    static @Nullable Scalable find(Catalog catalog, TargetId id) {
        Table table = catalog.tables(id.namespace()).get(id.table());
        if (table == null || table.status() == Status.DELETING) {
            return null;
        }
        if (id.index() == null) {
            return of(table, table, table.provisioning(), id);
        }
        return table.index(id.index()) instanceof GlobalIndex index ? of(table, index, index.provisioning(), id) : null;
    }

    boolean isOnDemand() {
        return provisioning.current().onDemand();
    }

    private static Scalable of(Table table, Keyed payer, Provisioning provisioning, TargetId id) {
        return new Scalable(
                table, payer, provisioning, provisioning.current().provisioned().of(id.direction()));
    }
}
