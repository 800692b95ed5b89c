package dev.hotpart.services.scaling;

import dev.hotpart.core.capacity.TargetTracking;
import dev.hotpart.insight.alarm.AlarmDefinition;
import dev.hotpart.insight.alarm.AlarmRule;
import dev.hotpart.insight.alarm.AlarmState;
import dev.hotpart.insight.alarm.ComparisonOperator;
import dev.hotpart.insight.metrics.Metric;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.insight.metrics.Metrics;
import dev.hotpart.insight.metrics.Minutes;
import dev.hotpart.insight.metrics.Statistic;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The alarms that AWS keeps for a policy. Here they are only for display: {@link Tracker} reads the metrics itself. */
enum ScalingAlarm {
    HIGH("AlarmHigh", ComparisonOperator.ABOVE),
    LOW("AlarmLow", ComparisonOperator.BELOW),
    PROVISIONED_HIGH("ProvisionedCapacityHigh", ComparisonOperator.ABOVE),
    PROVISIONED_LOW("ProvisionedCapacityLow", ComparisonOperator.BELOW);

    private static final int PROVISIONED_PERIODS = 3;

    private final String kind;
    private final ComparisonOperator comparison;

    ScalingAlarm(String kind, ComparisonOperator comparison) {
        this.kind = kind;
        this.comparison = comparison;
    }

    static List<ScalingAlarm> of(ScalingPolicy policy) {
        return Stream.of(values())
                .filter(alarm -> alarm != LOW || policy.scalesIn())
                .toList();
    }

    String name(TargetId id, ScalingPolicy policy) {
        return AlarmDefinition.SCALING_PREFIX + id.resourceId() + "-" + kind + "-" + policy.uuid();
    }

    AlarmDefinition definition(ScalableTarget target, ScalingPolicy policy, long provisioned) {
        TargetId id = target.id();
        TargetTracking.Policy tracking = target.tracking(policy);
        AlarmRule rule = switch (this) {
            case HIGH -> rule(consumed(id), tracking.highThreshold(provisioned), TargetTracking.MINUTES_TO_SCALE_OUT);
            case LOW -> rule(consumed(id), tracking.lowThreshold(provisioned), TargetTracking.MINUTES_TO_SCALE_IN);
            case PROVISIONED_HIGH, PROVISIONED_LOW ->
                rule(
                        stat(id, Metric.provisioned(id.direction()), "Average", Metrics.GAUGE_INTERVAL),
                        (double) provisioned,
                        PROVISIONED_PERIODS);
        };
        String arn = target.arnOf(policy);
        return new AlarmDefinition(
                name(id, policy),
                "DO NOT EDIT OR DELETE. For TargetTrackingScaling policy " + arn + ".",
                rule,
                true,
                Map.of(AlarmState.ALARM.name(), List.of(arn)),
                null);
    }

    private AlarmRule rule(MetricStat metric, double threshold, int periods) {
        return new AlarmRule(metric, comparison, threshold, periods, null, null, null);
    }

    private static MetricStat consumed(TargetId id) {
        return stat(id, Metric.consumed(id.direction()), "Sum", Minutes.MINUTE);
    }

    private static MetricStat stat(TargetId id, Metric metric, String statistic, long periodMillis) {
        return new MetricStat(
                metric.cloudWatchNamespace(),
                metric.wireName(),
                id.series(metric).dimensions().byName(),
                new Statistic(statistic),
                periodMillis / 1_000,
                null);
    }
}
