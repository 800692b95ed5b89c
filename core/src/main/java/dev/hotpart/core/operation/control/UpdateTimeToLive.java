package dev.hotpart.core.operation.control;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.capacity.Quotas;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.time.Duration;
import java.time.Instant;

final class UpdateTimeToLive implements Operation {
    private static final String SPECIFICATION = "TimeToLiveSpecification";
    private static final Duration CHANGE_INTERVAL = Duration.ofHours(1);

    private static final Shape INPUT = structure("UpdateTimeToLiveInput")
            .with("TableName", TableShapes.TABLE)
            .with(
                    SPECIFICATION,
                    structure(SPECIFICATION)
                            .required()
                            .with("Enabled", bool().required())
                            .with("AttributeName", string().required().length(1, 255)));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.CHANGES_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Input specification = request.structure(SPECIFICATION);
        boolean enable = specification.flag("Enabled", false);
        String attribute = specification.string("AttributeName");
        exchange.engine().lifecycle().change(exchange.definedTable(request.string("TableName")), table -> {
            check(table, enable, attribute, exchange);
            TimeToLive current = table.enabledTimeToLive();
            long space = current == null ? exchange.engine().catalog().newSpace() : current.space();
            // A loaded table counts as changed long ago, so that a test's own change is not refused as too soon.
            Instant changed = exchange.caller().origin() == Origin.SET_UP ? Instant.EPOCH : exchange.time();
            return table.withTimeToLive(new TimeToLive(enable, attribute, space, changed, false));
        });
        return Output.of(SPECIFICATION, specification);
    }

    private static void check(Table table, boolean enable, String attribute, Exchange exchange) {
        if (!table.status().isUsable()) {
            throw DeleteTable.inUse(table);
        }
        TimeToLive current = table.enabledTimeToLive();
        if (current != null && !current.attribute().equals(attribute)) {
            throw validation("TimeToLive is active on a different AttributeName: current AttributeName is "
                    + current.attribute());
        }
        if (enable == (current != null)) {
            throw validation("TimeToLive is already " + (enable ? "enabled" : "disabled"));
        }
        TimeToLive last = table.timeToLive();
        if (exchange.engine().behaviour().isProduction()
                && last != null
                && Quotas.isWithin(
                        CHANGE_INTERVAL,
                        last.changed(),
                        Instant.ofEpochMilli(exchange.engine().timeline().now()))) {
            throw validation("Time to live has been modified multiple times within a fixed interval");
        }
    }
}
