package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.AlarmDefinition;
import dev.hotpart.insight.alarm.AlarmRule;
import dev.hotpart.insight.alarm.AlarmState;
import dev.hotpart.insight.alarm.MetricAlarm;
import dev.hotpart.insight.metrics.MetricStat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How requests name an alarm, and how replies describe one. */
final class AlarmShapes {
    static final Shape NAMES = listOf(MetricShapes.NAME).that(Constraint.maxLength(100));
    static final Shape STATE = string().oneOf("OK", "ALARM", "INSUFFICIENT_DATA");
    static final int MAX_RECORDS = 100;
    static final Shape LISTING = structure("Listing")
            .with("AlarmTypes", listOf(string().oneOf("CompositeAlarm", "MetricAlarm", "LogAlarm")))
            .with("MaxRecords", integer().range(1, MAX_RECORDS))
            .with("NextToken", string());

    private AlarmShapes() {}

    static String actionsMember(AlarmState state) {
        return switch (state) {
            case OK -> "OKActions";
            case ALARM -> "AlarmActions";
            case INSUFFICIENT_DATA -> "InsufficientDataActions";
        };
    }

    static Output describe(MetricAlarm alarm) {
        AlarmDefinition definition = alarm.definition();
        AlarmRule rule = definition.rule();
        Output described = describeMetric(rule.metric(), definition.query())
                .put("AlarmName", alarm.name())
                .put("AlarmArn", alarm.arn())
                .put("AlarmDescription", definition.description())
                .put("AlarmConfigurationUpdatedTimestamp", alarm.configured())
                .put("ActionsEnabled", definition.actionsEnabled())
                .put("StateValue", alarm.status().state())
                .put("StateReason", alarm.status().reason())
                .put("StateReasonData", alarm.status().data())
                .put("StateUpdatedTimestamp", alarm.status().since())
                .put("StateTransitionedTimestamp", alarm.status().since())
                .put("EvaluationPeriods", rule.periods())
                .put("DatapointsToAlarm", rule.datapointsToAlarm())
                .put("Threshold", rule.threshold())
                .put("ComparisonOperator", rule.comparison().wireName())
                .put(
                        "TreatMissingData",
                        rule.missingData() == null ? null : rule.missingData().wireName())
                .put(
                        "EvaluateLowSampleCountPercentile",
                        rule.ignoresFewSamples() == null ? null : rule.ignoresFewSamples() ? "ignore" : "evaluate");
        for (AlarmState state : AlarmState.values()) {
            described.put(actionsMember(state), definition.actionsOn(state));
        }
        return described;
    }

    /** Uses the form that PutMetricAlarm was given, because Terraform would take the other for a change. */
    private static Output describeMetric(MetricStat stat, AlarmDefinition.@Nullable Query query) {
        Output metric = MetricShapes.describe(stat.cloudWatchNamespace(), stat.metricName(), stat.dimensions());
        Output settings = (query == null ? metric : Output.of("Metric", metric))
                .put("Period", stat.periodSeconds())
                .put("Unit", stat.unit());
        if (query == null) {
            return settings.put(
                    stat.statistic().percent() == null ? "Statistic" : "ExtendedStatistic",
                    stat.statistic().name());
        }
        Output only = Output.of("Id", query.id())
                .put("Label", query.label())
                .put("ReturnData", true)
                .put("MetricStat", settings.put("Stat", stat.statistic().name()));
        return Output.of("Metrics", List.of(only)).put("Dimensions", List.of());
    }
}
