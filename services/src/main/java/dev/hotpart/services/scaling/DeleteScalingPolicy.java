package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;

record DeleteScalingPolicy(Scaler scaler) implements ServiceOperation {
    private static final Shape INPUT = structure("DeleteScalingPolicyRequest")
            .with(ScalingShapes.TARGET)
            .with("PolicyName", ScalingShapes.TEXT.required());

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
        String name = request.string("PolicyName");
        scaler.change(ScalingShapes.target(request, context), target -> {
            if (target.policy() == null || !target.policy().name().equals(name)) {
                throw ServiceError.Type.NO_SUCH_OBJECT.saying(
                        "No scaling policy found for service namespace: dynamodb, resource ID: "
                                + target.id().resourceId() + ", scalable dimension: "
                                + target.id().dimension() + ", policy name: " + name);
            }
            return target.withPolicy(null);
        });
        return new Output();
    }
}
