package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.metrics.MetricId;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.insight.metrics.Statistic;
import dev.hotpart.services.api.ServiceError;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** How requests and replies name a metric and a statistic of it. */
final class MetricShapes {
    static final Shape NAME = string().length(1, 255);
    static final Shape PERIOD = integer().that(Constraint.atLeast(1));
    static final Shape STATISTIC = string().oneOf(Statistic.STANDARD.toArray(String[]::new));
    static final Shape DIMENSION = structure("Dimension")
            .with("Name", NAME.required())
            .with("Value", string().length(1, 1024).required());
    static final Shape METRIC = structure("Metric")
            .with("Namespace", NAME.required())
            .with("MetricName", NAME.required())
            .with("Dimensions", listOf(DIMENSION).that(Constraint.maxLength(30)));
    static final Shape QUERY = structure("MetricDataQuery")
            .with("Id", NAME.required().that(Constraint.matches("[a-z][a-zA-Z0-9_]*")))
            .with(
                    "MetricStat",
                    structure("MetricStat")
                            .with("Metric", METRIC.required())
                            .with("Period", PERIOD.required())
                            .with("Stat", NAME.required())
                            .with("Unit", NAME))
            .with("Expression", string())
            .with("Label", string().length(0, 1024))
            .with("ReturnData", bool())
            .with("AccountId", NAME);

    private static final Set<Long> SHORT_PERIODS = Set.of(1L, 5L, 10L, 20L, 30L);

    private MetricShapes() {}

    /** @param settings has the Period and any Unit */
    static MetricStat read(Input metric, String statistic, Input settings) {
        MetricStat stat = new MetricStat(
                metric.string("Namespace"),
                metric.string("MetricName"),
                dimensions(metric),
                new Statistic(statistic),
                period(settings),
                settings.optionalString("Unit"));
        if (!Statistic.STANDARD.contains(statistic)) {
            checkPercentile(stat);
        }
        return stat;
    }

    /** The metric that a MetricDataQuery asks for. */
    static MetricStat read(Input query) {
        if (query.has("Expression")) {
            throw ServiceError.unsupported(
                    "metric math or Metrics Insights, which the query '" + query.string("Id") + "' uses");
        }
        if (!query.string("AccountId", TableIdentity.ACCOUNT).equals(TableIdentity.ACCOUNT)) {
            throw ServiceError.unsupported("the metrics of other accounts");
        }
        Input stat = query.optionalStructure("MetricStat");
        if (stat == null) {
            throw validation("The query '" + query.string("Id") + "' needs a MetricStat.");
        }
        return read(stat.structure("Metric"), stat.string("Stat"), stat);
    }

    static long period(Input request) {
        long seconds = request.number("Period");
        if (seconds % 60 != 0 && !SHORT_PERIODS.contains(seconds)) {
            throw ServiceError.Type.INVALID_VALUE.saying("The parameter Period must be a multiple of 60.");
        }
        return seconds;
    }

    /** In the order given. */
    static Map<String, String> dimensions(Input request) {
        Map<String, String> dimensions = new LinkedHashMap<>();
        for (Input dimension : request.structures("Dimensions")) {
            if (dimensions.put(dimension.string("Name"), dimension.string("Value")) != null) {
                throw ServiceError.Type.INVALID_VALUE.saying(
                        "The dimension " + dimension.string("Name") + " is given twice.");
            }
        }
        return Collections.unmodifiableMap(dimensions);
    }

    static Output describe(String namespace, String name, Map<String, String> dimensions) {
        return Output.of("Namespace", namespace)
                .put("MetricName", name)
                .put(
                        "Dimensions",
                        dimensions.entrySet().stream()
                                .map(each -> Output.of("Name", each.getKey()).put("Value", each.getValue()))
                                .toList());
    }

    private static void checkPercentile(MetricStat stat) {
        String name = stat.statistic().name();
        if (!Statistic.isPercentile(name)) {
            throw ServiceError.unsupported(
                    "the statistic '" + name + "', only " + Statistic.STANDARD + " and percentiles such as p99");
        }
        MetricId series = stat.series("");
        if (series != null && !series.metric().hasPercentiles()) {
            throw ServiceError.unsupported("percentiles of " + stat.metricName());
        }
    }
}
