package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceOperation;
import java.util.function.Predicate;

record DescribeScalableTargets(Scaler scaler) implements ServiceOperation {
    /** AWS uses its own role for DynamoDB, whatever role it is given. */
    private static final String ROLE = "arn:aws:iam::" + TableIdentity.ACCOUNT + ":role/aws-service-role/"
            + "dynamodb.application-autoscaling.amazonaws.com/AWSServiceRoleForApplicationAutoScaling_DynamoDBTable";

    private static final Shape INPUT = structure("DescribeScalableTargetsRequest")
            .with(ScalingShapes.LISTING)
            .with("ResourceIds", listOf(ScalingShapes.TEXT).that(Constraint.maxLength(ScalingShapes.MAX_RESULTS)));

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
        return ScalingShapes.page(
                request,
                "ScalableTargets",
                scaler.targets(context.namespace()).stream().filter(target -> filter.test(target.id())),
                target -> target.id().key(),
                DescribeScalableTargets::describe);
    }

    private static Output describe(ScalableTarget target) {
        return ScalingShapes.describe(target.id())
                .put("ScalableTargetARN", target.arn())
                .put("MinCapacity", target.bounds().min())
                .put("MaxCapacity", target.bounds().max())
                .put("RoleARN", ROLE)
                .put("CreationTime", target.created())
                .put(
                        "SuspendedState",
                        Output.of(
                                        "DynamicScalingInSuspended",
                                        target.suspended().in())
                                .put(
                                        "DynamicScalingOutSuspended",
                                        target.suspended().out())
                                .put(
                                        "ScheduledScalingSuspended",
                                        target.suspended().scheduled()));
    }
}
