package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.mapOf;
import static dev.hotpart.core.wire.Shape.string;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.Taggable;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The tags of scalable targets, which Application Auto Scaling sends as a map. */
record TargetTags(Scaler scaler) implements Taggable<ScalableTarget> {
    static final Shape SHAPE =
            mapOf(string().length(0, 256)).that(Constraint.eachKey(Constraint.minLength(1), Constraint.maxLength(128)));

    @Override
    public Shape arnShape() {
        return ScalingShapes.TEXT.required();
    }

    @Override
    public Shape tagsShape() {
        return SHAPE;
    }

    @Override
    public Map<String, String> readTags(Input request) {
        return request.stringMap("Tags");
    }

    @Override
    public Object describeTags(ScalableTarget target) {
        return target.tags();
    }

    @Override
    public ScalableTarget find(String arn, Context context) {
        return scaler.targets(context.namespace()).stream()
                .filter(target -> arn.endsWith(target.arnSuffix()))
                .findAny()
                .orElseThrow(() -> ServiceError.Type.NO_SUCH_RESOURCE.saying(
                        "There is no scalable target with the ARN " + arn + "."));
    }

    @Override
    public void retag(ScalableTarget target, UnaryOperator<Map<String, String>> edit, Context context) {
        scaler.change(target.id(), current -> current.withTags(edit.apply(current.tags())));
    }
}
