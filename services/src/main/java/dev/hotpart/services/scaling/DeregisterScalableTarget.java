package dev.hotpart.services.scaling;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceOperation;

record DeregisterScalableTarget(Scaler scaler) implements ServiceOperation {
    @Override
    public Shape input() {
        return ScalingShapes.TARGET;
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Output run(Input request, Context context) {
        scaler.deregister(ScalingShapes.target(request, context));
        return new Output();
    }
}
