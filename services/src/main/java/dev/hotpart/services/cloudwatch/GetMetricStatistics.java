package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.metrics.Datapoint;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.insight.metrics.Statistic;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class GetMetricStatistics implements ServiceOperation {
    private static final Shape INPUT = structure("GetMetricStatisticsInput")
            .with(MetricShapes.METRIC)
            .with(TimeRange.SHAPE)
            .with("Period", MetricShapes.PERIOD.required())
            .with("Statistics", listOf(MetricShapes.STATISTIC).length(0, 5))
            .with("ExtendedStatistics", listOf(MetricShapes.NAME).length(0, 10))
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
        List<MetricStat> wanted = Stream.concat(
                        request.strings("Statistics").stream(), request.strings("ExtendedStatistics").stream())
                .map(name -> MetricShapes.read(request, name, request))
                .toList();
        if (wanted.isEmpty()) {
            throw ServiceError.Type.INVALID_COMBINATION.saying("Must specify either Statistics or ExtendedStatistics");
        }
        MetricStat metric = wanted.get(0);
        TimeRange range = TimeRange.of(request);
        range.checkFitsOneReply(metric.periodMillis());
        return Output.of("Label", metric.metricName())
                .put(
                        "Datapoints",
                        range.read(metric, context).stream()
                                .map(datapoint -> describe(datapoint, wanted)
                                        .put(
                                                "Unit",
                                                requireNonNull(metric.series(context.namespace()))
                                                        .metric()
                                                        .unit()))
                                .toList());
    }

    private static Output describe(Datapoint datapoint, List<MetricStat> wanted) {
        Output described = Output.of("Timestamp", Instant.ofEpochMilli(datapoint.time()));
        Map<String, Double> percentiles = new LinkedHashMap<>();
        for (MetricStat stat : wanted) {
            Statistic statistic = stat.statistic();
            Double value = statistic.of(datapoint);
            if (statistic.percent() == null) {
                described.put(statistic.name(), value);
            } else if (value != null) {
                percentiles.put(statistic.name(), value);
            }
        }
        return described.putUnlessEmpty("ExtendedStatistics", percentiles);
    }
}
