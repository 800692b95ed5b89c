package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.MetricAlarm;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.Taggable;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The tags of alarms, which CloudWatch sends as a list. */
final class AlarmTags implements Taggable<MetricAlarm> {
    static final Shape SHAPE = listOf(structure("Tag")
            .with("Key", string().required().length(1, 128))
            .with("Value", string().required().length(0, 256)));

    @Override
    public Shape arnShape() {
        return string().required().length(1, 1024);
    }

    @Override
    public Shape tagsShape() {
        return SHAPE;
    }

    @Override
    public Map<String, String> readTags(Input request) {
        return request.structures("Tags").stream()
                .collect(toMap(tag -> tag.string("Key"), tag -> tag.string("Value"), (first, last) -> last));
    }

    @Override
    public Object describeTags(MetricAlarm alarm) {
        return alarm.tags().entrySet().stream()
                .map(tag -> Output.of("Key", tag.getKey()).put("Value", tag.getValue()))
                .toList();
    }

    @Override
    public MetricAlarm find(String arn, Context context) {
        String[] parts = arn.split(":alarm:", 2);
        MetricAlarm alarm = parts.length == 2 ? context.alarms().find(context.namespace(), parts[1]) : null;
        if (alarm == null) {
            throw ServiceError.Type.NO_SUCH_RESOURCE.saying("There is no alarm with the ARN " + arn + ".");
        }
        return alarm;
    }

    @Override
    public void retag(MetricAlarm alarm, UnaryOperator<Map<String, String>> edit, Context context) {
        context.alarms().retag(alarm.namespace(), alarm.name(), edit);
    }
}
