package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.MetricAlarm;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Filters;
import dev.hotpart.services.api.Paging;
import dev.hotpart.services.api.ServiceOperation;
import java.util.List;
import java.util.stream.Stream;

final class DescribeAlarms implements ServiceOperation {
    private static final Shape INPUT = structure("DescribeAlarmsInput")
            .with("AlarmNames", AlarmShapes.NAMES)
            .with("AlarmNamePrefix", MetricShapes.NAME)
            .with("StateValue", AlarmShapes.STATE)
            .with("ActionPrefix", string().length(1, 1024))
            .with("ChildrenOfAlarmName", MetricShapes.NAME)
            .with("ParentsOfAlarmName", MetricShapes.NAME)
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
        if (request.has("AlarmNamePrefix") && !request.strings("AlarmNames").isEmpty()) {
            throw validation("AlarmNames and AlarmNamePrefix cannot be given together.");
        }
        // With no composite alarms, no alarm has a parent or a child.
        boolean ofRelatives = request.has("ChildrenOfAlarmName") || request.has("ParentsOfAlarmName");
        Stream<MetricAlarm> found = context.alarms().all(context.namespace()).stream()
                .filter(alarm -> !ofRelatives && Filters.lists(request, "AlarmTypes", "MetricAlarm"))
                .filter(alarm -> Filters.lists(request, "AlarmNames", alarm.name()))
                .filter(alarm -> alarm.name().startsWith(request.string("AlarmNamePrefix", "")))
                .filter(alarm -> Filters.allows(
                        request, "StateValue", alarm.status().state().name()))
                .filter(alarm -> !request.has("ActionPrefix") || hasAction(alarm, request.string("ActionPrefix")));
        return Paging.CLOUDWATCH
                .page(
                        request,
                        request.number("MaxRecords", AlarmShapes.MAX_RECORDS),
                        "MetricAlarms",
                        found,
                        MetricAlarm::name,
                        AlarmShapes::describe)
                .put("CompositeAlarms", List.of());
    }

    private static boolean hasAction(MetricAlarm alarm, String prefix) {
        return alarm.definition().actions().values().stream()
                .flatMap(List::stream)
                .anyMatch(action -> action.startsWith(prefix));
    }
}
