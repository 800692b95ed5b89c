package dev.hotpart.services.scaling;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Paging;
import dev.hotpart.services.api.ServiceOperation;
import java.util.function.Predicate;

/** Newest first. */
record DescribeScalingActivities(Scaler scaler) implements ServiceOperation {
    private static final Shape INPUT = structure("DescribeScalingActivitiesRequest")
            .with(ScalingShapes.LISTING)
            .with("ResourceId", ScalingShapes.TEXT);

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
                "ScalingActivities",
                scaler.activities(context.namespace()).stream().filter(activity -> filter.test(activity.target())),
                activity -> Paging.inOrder(activity.sequence(), false),
                DescribeScalingActivities::describe);
    }

    private static Output describe(Activity activity) {
        return ScalingShapes.describe(activity.target())
                .put("ActivityId", activity.id())
                .put("Description", activity.description())
                .put("Cause", activity.cause())
                .put("StartTime", activity.start())
                .put("EndTime", activity.end())
                .put("StatusCode", activity.status())
                .put("StatusMessage", activity.message());
    }
}
