package dev.hotpart.services.scaling;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.decimal;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceOperation;
import org.jspecify.annotations.Nullable;

record PutScalingPolicy(Scaler scaler) implements ServiceOperation {
    static final String TYPE = "TargetTrackingScaling";
    static final String CONFIGURATION = "TargetTrackingScalingPolicyConfiguration";

    private static final double MIN_TARGET = 20;
    private static final double MAX_TARGET = 90;
    private static final Shape COOLDOWN = integer().that(Constraint.atLeast(0));
    private static final Shape INPUT = structure("PutScalingPolicyRequest")
            .with(ScalingShapes.TARGET)
            .with("PolicyName", string().required().length(1, 256).that(Constraint.matches("\\p{Print}+")))
            .with("PolicyType", string().oneOf("StepScaling", TYPE, "PredictiveScaling"))
            .with(
                    CONFIGURATION,
                    structure(CONFIGURATION)
                            .with("TargetValue", decimal().required())
                            .with(
                                    "PredefinedMetricSpecification",
                                    structure("PredefinedMetricSpecification")
                                            .with("PredefinedMetricType", ScalingShapes.TEXT.required()))
                            .with("ScaleOutCooldown", COOLDOWN)
                            .with("ScaleInCooldown", COOLDOWN)
                            .with("DisableScaleIn", bool()));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Output run(Input request, Context context) {
        TargetId id = ScalingShapes.target(request, context);
        Input settings = request.optionalStructure(CONFIGURATION);
        if (!request.string("PolicyType", TYPE).equals(TYPE) || settings == null) {
            throw validation("DynamoDB takes only policies of the type " + TYPE + ", with a " + CONFIGURATION + ".");
        }
        check(settings, id);
        ScalableTarget target = scaler.change(
                id, old -> old.withPolicy(policy(request.string("PolicyName"), settings, old.policy(), context)));
        return ScalingShapes.withPolicy(new Output(), target, context);
    }

    private static void check(Input settings, TargetId id) {
        Input metric = settings.optionalStructure("PredefinedMetricSpecification");
        if (metric == null || !metric.string("PredefinedMetricType").equals(id.metricType())) {
            throw validation("Scalable dimension " + id.dimension()
                    + " only supports the following predefined metric types: " + id.metricType());
        }
        double target = settings.decimal("TargetValue");
        if (target < MIN_TARGET || target > MAX_TARGET) {
            throw validation("For predefined metric type " + id.metricType() + ", target value must be between '"
                    + MIN_TARGET + "' and '" + MAX_TARGET + "', but was '" + target + "'.");
        }
    }

    private static ScalingPolicy policy(String name, Input settings, @Nullable ScalingPolicy old, Context context) {
        if (old != null && !old.name().equals(name)) {
            throw validation("Only one TargetTrackingScaling policy for a given metric specification is allowed.");
        }
        return new ScalingPolicy(
                name,
                old == null ? context.engine().newUuid() : old.uuid(),
                old == null ? context.now() : old.created(),
                settings.decimal("TargetValue"),
                settings.has("ScaleOutCooldown") ? settings.number("ScaleOutCooldown") : null,
                settings.has("ScaleInCooldown") ? settings.number("ScaleInCooldown") : null,
                settings.has("DisableScaleIn") ? settings.flag("DisableScaleIn", false) : null);
    }
}
