package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.mapOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import dev.hotpart.services.api.Tags;
import java.util.Map;
import java.util.function.BiFunction;

/** ListTagsForResource, TagResource and UntagResource, for scalable targets. */
record TargetTags(Scaler scaler, Shape input, BiFunction<Input, ScalableTarget, Output> action)
        implements ServiceOperation {
    static final Shape SHAPE =
            mapOf(string().length(0, 256)).that(Constraint.eachKey(Constraint.minLength(1), Constraint.maxLength(128)));

    private static final Shape RESOURCE = structure("Resource").with("ResourceARN", ScalingShapes.TEXT.required());

    static TargetTags list(Scaler scaler) {
        return new TargetTags(scaler, RESOURCE, (request, target) -> Output.of("Tags", target.tags()));
    }

    static TargetTags tag(Scaler scaler) {
        return editing(
                scaler,
                RESOURCE.with("Tags", SHAPE.required()),
                (tags, request) -> Tags.with(tags, request.stringMap("Tags")));
    }

    static TargetTags untag(Scaler scaler) {
        return editing(
                scaler,
                RESOURCE.with("TagKeys", listOf(string()).required()),
                (tags, request) -> Tags.without(tags, request.strings("TagKeys")));
    }

    @Override
    public Output run(Input request, Context context) {
        String arn = request.string("ResourceARN");
        return action.apply(
                request,
                scaler.targets(context.namespace()).stream()
                        .filter(target -> arn.endsWith(target.arnSuffix()))
                        .findAny()
                        .orElseThrow(() -> ServiceError.Type.NO_SUCH_RESOURCE.saying(
                                "There is no scalable target with the ARN " + arn + ".")));
    }

    private static TargetTags editing(
            Scaler scaler, Shape input, BiFunction<Map<String, String>, Input, Map<String, String>> edit) {
        return new TargetTags(scaler, input, (request, target) -> {
            scaler.change(target.id(), current -> current.withTags(edit.apply(current.tags(), request)));
            return new Output();
        });
    }
}
