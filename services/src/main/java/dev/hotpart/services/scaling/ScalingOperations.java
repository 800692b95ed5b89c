package dev.hotpart.services.scaling;

import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;

public final class ScalingOperations {
    private ScalingOperations() {}

    /** @throws ServiceError if Hotpart has no such operation */
    public static ServiceOperation named(String name, Scaler scaler) {
        return switch (name) {
            case "RegisterScalableTarget" -> new RegisterScalableTarget(scaler);
            case "DeregisterScalableTarget" -> new DeregisterScalableTarget(scaler);
            case "DescribeScalableTargets" -> new DescribeScalableTargets(scaler);
            case "PutScalingPolicy" -> new PutScalingPolicy(scaler);
            case "DeleteScalingPolicy" -> new DeleteScalingPolicy(scaler);
            case "DescribeScalingPolicies" -> new DescribeScalingPolicies(scaler);
            case "DescribeScalingActivities" -> new DescribeScalingActivities(scaler);
            case "ListTagsForResource" -> TargetTags.list(scaler);
            case "TagResource" -> TargetTags.tag(scaler);
            case "UntagResource" -> TargetTags.untag(scaler);
            default -> throw ServiceError.unknownOperation("Application Auto Scaling", name);
        };
    }
}
