package dev.hotpart.insight.alarm;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.insight.metrics.Metric;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.insight.metrics.Minutes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The condition that puts an alarm in the ALARM state. A setting that was left out is null, since descriptions leave it
 * out too.
 *
 * @param periods the N of "M out of N"
 * @param datapointsToAlarm the M
 * @param ignoresFewSamples whether a percentile of too few samples leaves the state as it is
 */
public record AlarmRule(
        MetricStat metric,
        ComparisonOperator comparison,
        double threshold,
        int periods,
        @Nullable Integer datapointsToAlarm,
        @Nullable MissingData missingData,
        @Nullable Boolean ignoresFewSamples) {
    public int breachesNeeded() {
        return requireNonNullElse(datapointsToAlarm, periods);
    }

    /** CloudWatch has a default of its own for DynamoDB's metrics. */
    MissingData treatment() {
        boolean ofDynamoDb = metric.cloudWatchNamespace().equals(Metric.DYNAMODB_NAMESPACE);
        return requireNonNullElse(missingData, ofDynamoDb ? MissingData.IGNORE : MissingData.MISSING);
    }

    /** An alarm that looks back more than a day is evaluated hourly. */
    long evaluationInterval() {
        return periods * metric.periodMillis() > Duration.ofDays(1).toMillis()
                ? Duration.ofHours(1).toMillis()
                : Minutes.MINUTE;
    }
}
