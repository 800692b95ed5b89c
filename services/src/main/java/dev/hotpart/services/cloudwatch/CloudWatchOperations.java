package dev.hotpart.services.cloudwatch;

import dev.hotpart.insight.alarm.Alarms;
import dev.hotpart.services.api.ServiceOperation;
import dev.hotpart.services.api.TagOperation;
import org.jspecify.annotations.Nullable;

public final class CloudWatchOperations {
    private CloudWatchOperations() {}

    /** Null if Hotpart has no such operation. */
    public static @Nullable ServiceOperation named(String name) {
        return switch (name) {
            case "ListMetrics" -> new ListMetrics();
            case "GetMetricStatistics" -> new GetMetricStatistics();
            case "GetMetricData" -> new GetMetricData();
            case "PutMetricAlarm" -> new PutMetricAlarm();
            case "DescribeAlarms" -> new DescribeAlarms();
            case "DescribeAlarmsForMetric" -> new DescribeAlarmsForMetric();
            case "DescribeAlarmHistory" -> new DescribeAlarmHistory();
            case "DeleteAlarms" -> new ChangeAlarms(Alarms::delete);
            case "EnableAlarmActions" ->
                new ChangeAlarms((alarms, namespace, alarm) -> alarms.enableActions(namespace, alarm, true));
            case "DisableAlarmActions" ->
                new ChangeAlarms((alarms, namespace, alarm) -> alarms.enableActions(namespace, alarm, false));
            case "SetAlarmState" -> new SetAlarmState();
            case "ListTagsForResource" -> TagOperation.list(new AlarmTags());
            case "TagResource" -> TagOperation.tag(new AlarmTags());
            case "UntagResource" -> TagOperation.untag(new AlarmTags());
            case "DescribeInsightRules" -> new DescribeInsightRules();
            case "GetInsightRuleReport" -> new GetInsightRuleReport();
            default -> null;
        };
    }
}
