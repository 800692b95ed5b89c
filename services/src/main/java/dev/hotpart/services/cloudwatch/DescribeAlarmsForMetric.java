package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Filters;
import dev.hotpart.services.api.ServiceOperation;

final class DescribeAlarmsForMetric implements ServiceOperation {
    private static final Shape INPUT = structure("DescribeAlarmsForMetricInput")
            .with(MetricShapes.METRIC)
            .with("Statistic", MetricShapes.STATISTIC)
            .with("ExtendedStatistic", MetricShapes.NAME)
            .with("Period", MetricShapes.PERIOD)
            .with("Unit", MetricShapes.NAME);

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
        return Output.of(
                "MetricAlarms",
                context.alarms().all(context.namespace()).stream()
                        .filter(alarm ->
                                matches(request, alarm.definition().rule().metric()))
                        .map(AlarmShapes::describe)
                        .toList());
    }

    private static boolean matches(Input request, MetricStat metric) {
        return metric.cloudWatchNamespace().equals(request.string("Namespace"))
                && metric.metricName().equals(request.string("MetricName"))
                && metric.dimensions().equals(MetricShapes.dimensions(request))
                && metric.periodSeconds() == request.number("Period", metric.periodSeconds())
                && Filters.allows(request, "Statistic", metric.statistic().name())
                && Filters.allows(
                        request, "ExtendedStatistic", metric.statistic().name())
                && Filters.allows(request, "Unit", metric.unit());
    }
}
