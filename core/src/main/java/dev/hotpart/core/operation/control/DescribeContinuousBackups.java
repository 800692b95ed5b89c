package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.operation.Shapes;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableOptions;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

final class DescribeContinuousBackups implements Operation {
    private static final Shape INPUT =
            structure("DescribeContinuousBackupsInput").with("TableName", Shapes.TABLE);

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        return describe(table(request, exchange), exchange.time());
    }

    static Table table(Input request, Exchange exchange) {
        Table table = exchange.findTable(request.string("TableName"));
        if (table == null) {
            throw new ApiException(ErrorType.TABLE_NOT_FOUND, "Table not found: " + request.string("TableName"));
        }
        return table;
    }

    static Output describe(Table table, Instant now) {
        TableOptions.Recovery recovery = table.options().recovery();
        Output description = Output.of("PointInTimeRecoveryStatus", recovery == null ? "DISABLED" : "ENABLED");
        if (recovery != null) {
            // Recovery may have been turned on before a restart, on a clock that had been moved.
            Instant since = Collections.min(List.of(recovery.since(), now));
            Instant periodStart = now.minus(Duration.ofDays(recovery.days()));
            description
                    .put("RecoveryPeriodInDays", recovery.days())
                    .put("EarliestRestorableDateTime", Collections.max(List.of(since, periodStart)))
                    .put("LatestRestorableDateTime", now);
        }
        return Output.of(
                "ContinuousBackupsDescription",
                Output.of("ContinuousBackupsStatus", "ENABLED").put("PointInTimeRecoveryDescription", description));
    }
}
