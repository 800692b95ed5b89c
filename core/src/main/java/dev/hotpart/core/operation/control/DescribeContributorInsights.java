package dev.hotpart.core.operation.control;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.table.ContributorInsights;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class DescribeContributorInsights implements Operation {
    @Override
    public Shape input() {
        return InsightsTarget.MEMBERS;
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        InsightsTarget target = InsightsTarget.of(exchange.definedTable(request.string("TableName")), request);
        ContributorInsights setting = target.setting();
        return setting == null
                ? target.summary()
                : target.summary()
                        .putUnlessEmpty(
                                "ContributorInsightsRuleList",
                                setting.rules(target.table(), target.part()).keySet())
                        .put("LastUpdateDateTime", setting.changed());
    }
}
