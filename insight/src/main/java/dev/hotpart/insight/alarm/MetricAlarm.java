package dev.hotpart.insight.alarm;

import dev.hotpart.core.table.TableIdentity;
import java.time.Instant;
import java.util.Map;

/** @param region where it was created; it is visible from every region */
public record MetricAlarm(
        String namespace,
        String region,
        AlarmDefinition definition,
        Instant configured,
        AlarmStatus status,
        Map<String, String> tags) {
    public String name() {
        return definition.name();
    }

    public String arn() {
        return "arn:aws:cloudwatch:" + region + ":" + TableIdentity.ACCOUNT + ":alarm:" + name();
    }

    MetricAlarm withDefinition(AlarmDefinition changed, Instant now) {
        return new MetricAlarm(namespace, region, changed, now, status, tags);
    }

    MetricAlarm withStatus(AlarmStatus changed) {
        return new MetricAlarm(namespace, region, definition, configured, changed, tags);
    }

    MetricAlarm withTags(Map<String, String> changed) {
        return new MetricAlarm(namespace, region, definition, configured, status, changed);
    }
}
