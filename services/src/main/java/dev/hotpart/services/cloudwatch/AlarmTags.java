package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.Alarms;
import dev.hotpart.insight.alarm.MetricAlarm;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import dev.hotpart.services.api.Tags;
import java.util.Map;
import java.util.function.BiFunction;

/** ListTagsForResource, TagResource and UntagResource, for alarms. */
record AlarmTags(Shape input, Action action) implements ServiceOperation {
    static final Shape SHAPE = listOf(structure("Tag")
            .with("Key", string().required().length(1, 128))
            .with("Value", string().required().length(0, 256)));

    private static final Shape RESOURCE =
            structure("Resource").with("ResourceARN", string().required().length(1, 1024));

    static final AlarmTags LIST = new AlarmTags(
            RESOURCE,
            (request, alarms, alarm) -> Output.of(
                    "Tags",
                    alarm.tags().entrySet().stream()
                            .map(tag -> Output.of("Key", tag.getKey()).put("Value", tag.getValue()))
                            .toList()));

    static final AlarmTags TAG =
            editing(RESOURCE.with("Tags", SHAPE.required()), (tags, request) -> Tags.with(tags, given(request)));

    static final AlarmTags UNTAG = editing(
            RESOURCE.with("TagKeys", listOf(string()).required()),
            (tags, request) -> Tags.without(tags, request.strings("TagKeys")));

    interface Action {
        Output run(Input request, Alarms alarms, MetricAlarm alarm);
    }

    static Map<String, String> given(Input request) {
        return request.structures("Tags").stream()
                .collect(toMap(tag -> tag.string("Key"), tag -> tag.string("Value"), (first, last) -> last));
    }

    @Override
    public Output run(Input request, Context context) {
        String[] parts = request.string("ResourceARN").split(":alarm:", 2);
        MetricAlarm alarm = parts.length == 2 ? context.alarms().find(context.namespace(), parts[1]) : null;
        if (alarm == null) {
            throw ServiceError.Type.NO_SUCH_RESOURCE.saying(
                    "There is no alarm with the ARN " + request.string("ResourceARN") + ".");
        }
        return action.run(request, context.alarms(), alarm);
    }

    private static AlarmTags editing(Shape input, BiFunction<Map<String, String>, Input, Map<String, String>> edit) {
        return new AlarmTags(input, (request, alarms, alarm) -> {
            alarms.retag(alarm.namespace(), alarm.name(), tags -> edit.apply(tags, request));
            return new Output();
        });
    }
}
