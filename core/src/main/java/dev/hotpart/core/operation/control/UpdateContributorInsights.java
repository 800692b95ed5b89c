package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.table.ContributorInsights;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.time.Instant;

final class UpdateContributorInsights implements Operation {
    private static final String MODE = "ContributorInsightsMode";
    private static final Shape INPUT = structure("UpdateContributorInsightsInput")
            .with(InsightsTarget.MEMBERS)
            .with("ContributorInsightsAction", string().required().oneOf("ENABLE", "DISABLE"))
            .with(MODE, string().oneOf("ACCESSED_AND_THROTTLED_KEYS", "THROTTLED_KEYS"));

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
        boolean enable = request.string("ContributorInsightsAction").equals("ENABLE");
        ContributorInsights.Mode mode =
                ContributorInsights.Mode.valueOf(request.string(MODE, "ACCESSED_AND_THROTTLED_KEYS"));
        Table updated = exchange.engine()
                .lifecycle()
                .change(exchange.definedTable(request.string("TableName")), table -> {
                    InsightsTarget target = InsightsTarget.of(table, request);
                    ContributorInsights old = target.setting();
                    Instant since = old != null && old.enabled() ? old.since() : exchange.time();
                    return table.withOptions(table.options()
                            .withInsights(
                                    target.part(), new ContributorInsights(enable, mode, since, exchange.time())));
                });
        return InsightsTarget.of(updated, request)
                .summary()
                .put("ContributorInsightsStatus", enable ? "ENABLING" : "DISABLING");
    }
}
