package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Filters;
import dev.hotpart.services.api.ServiceOperation;
import java.util.function.Predicate;
import java.util.stream.Stream;

record DescribeScalingPolicies(Scaler scaler) implements ServiceOperation {
    private static final Shape INPUT = structure("DescribeScalingPoliciesRequest")
            .with(ScalingShapes.LISTING)
            .with("ResourceId", ScalingShapes.TEXT)
            .with("PolicyNames", listOf(ScalingShapes.TEXT).that(Constraint.maxLength(ScalingShapes.MAX_RESULTS)));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public Output run(Input request, Context context) {
        Predicate<TargetId> filter = ScalingShapes.filter(request);
        Stream<ScalableTarget> found = scaler.targets(context.namespace()).stream()
                .filter(target -> filter.test(target.id()))
                .filter(target -> target.policy() != null
                        && Filters.lists(request, "PolicyNames", target.policy().name()));
        return ScalingShapes.page(
                request,
                "ScalingPolicies",
                found,
                target -> target.id().key(),
                target -> ScalingShapes.withPolicy(describe(target), target, context));
    }

    private static Output describe(ScalableTarget target) {
        ScalingPolicy policy = requireNonNull(target.policy());
        return ScalingShapes.describe(target.id())
                .put("PolicyName", policy.name())
                .put("PolicyType", PutScalingPolicy.TYPE)
                .put("CreationTime", policy.created())
                .put(
                        PutScalingPolicy.CONFIGURATION,
                        Output.of("TargetValue", policy.targetPercent())
                                .put(
                                        "PredefinedMetricSpecification",
                                        Output.of(
                                                "PredefinedMetricType",
                                                target.id().metricType()))
                                .put("ScaleOutCooldown", policy.scaleOutCooldown())
                                .put("ScaleInCooldown", policy.scaleInCooldown())
                                .put("DisableScaleIn", policy.disableScaleIn()));
    }
}
