package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static dev.hotpart.core.wire.Shape.timestamp;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.AlarmEvent;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Filters;
import dev.hotpart.services.api.Paging;
import dev.hotpart.services.api.ServiceOperation;
import java.util.stream.Stream;

final class DescribeAlarmHistory implements ServiceOperation {
    private static final Shape INPUT = structure("DescribeAlarmHistoryInput")
            .with("AlarmName", MetricShapes.NAME)
            .with(
                    "HistoryItemType",
                    string().oneOf(
                                    "ConfigurationUpdate",
                                    "StateUpdate",
                                    "Action",
                                    "AlarmContributorStateUpdate",
                                    "AlarmContributorAction"))
            .with("StartDate", timestamp())
            .with("EndDate", timestamp())
            .with("ScanBy", string().oneOf("TimestampDescending", "TimestampAscending"))
            .with(AlarmShapes.LISTING);

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public Output run(Input request, Context context) {
        boolean ascending = request.string("ScanBy", "").equals("TimestampAscending");
        Stream<AlarmEvent> found = context.alarms().history(context.namespace()).stream()
                .filter(event -> Filters.lists(request, "AlarmTypes", "MetricAlarm"))
                .filter(event -> Filters.allows(request, "AlarmName", event.alarm()))
                .filter(event ->
                        Filters.allows(request, "HistoryItemType", event.type().name()))
                .filter(event -> !request.has("StartDate") || !event.time().isBefore(request.time("StartDate")))
                .filter(event -> !request.has("EndDate") || !event.time().isAfter(request.time("EndDate")));
        return Paging.CLOUDWATCH.page(
                request,
                request.number("MaxRecords", AlarmShapes.MAX_RECORDS),
                "AlarmHistoryItems",
                found,
                event -> Paging.inOrder(event.sequence(), ascending),
                DescribeAlarmHistory::describe);
    }

    private static Output describe(AlarmEvent event) {
        return Output.of("AlarmName", event.alarm())
                .put("AlarmType", "MetricAlarm")
                .put("Timestamp", event.time())
                .put("HistoryItemType", event.type())
                .put("HistorySummary", event.summary())
                .put("HistoryData", event.data());
    }
}
