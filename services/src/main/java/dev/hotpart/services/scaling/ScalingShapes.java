package dev.hotpart.services.scaling;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.table.Direction;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Filters;
import dev.hotpart.services.api.Paging;
import dev.hotpart.services.api.ServiceError;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How requests and replies name a scalable target. */
final class ScalingShapes {
    static final Shape TEXT = string().length(1, 1600);
    static final Shape TARGET = structure("Target")
            .with("ServiceNamespace", TEXT.required())
            .with("ResourceId", TEXT.required())
            .with("ScalableDimension", TEXT.required());
    static final int MAX_RESULTS = 50;
    static final Shape LISTING = structure("Listing")
            .with("ServiceNamespace", TEXT.required())
            .with("ScalableDimension", TEXT)
            .with("MaxResults", integer().range(1, MAX_RESULTS))
            .with("NextToken", string());

    private static final String SERVICE = "dynamodb";
    private static final Pattern RESOURCE = Pattern.compile("table/([^/]+)(?:/index/([^/]+))?");

    private ScalingShapes() {}

    static TargetId target(Input request, Context context) {
        checkService(request);
        Matcher resource = RESOURCE.matcher(request.string("ResourceId"));
        if (resource.matches()) {
            for (Direction direction : Direction.values()) {
                TargetId id = new TargetId(context.namespace(), resource.group(1), resource.group(2), direction);
                if (id.dimension().equals(request.string("ScalableDimension"))) {
                    return id;
                }
            }
        }
        throw validation("Unsupported service namespace, resource type or scalable dimension");
    }

    /** The filters that every listing takes. */
    static Predicate<TargetId> filter(Input request) {
        checkService(request);
        return id -> Filters.allows(request, "ScalableDimension", id.dimension())
                && Filters.allows(request, "ResourceId", id.resourceId())
                && Filters.lists(request, "ResourceIds", id.resourceId());
    }

    static <T> Output page(
            Input request, String member, Stream<T> items, Function<T, String> key, Function<T, Output> describe) {
        return Paging.AUTO_SCALING.page(
                request, request.number("MaxResults", MAX_RESULTS), member, items, key, describe);
    }

    static Output describe(TargetId id) {
        return Output.of("ServiceNamespace", SERVICE)
                .put("ResourceId", id.resourceId())
                .put("ScalableDimension", id.dimension());
    }

    /** The PolicyARN, and the Alarms that the policy has. */
    static Output withPolicy(Output reply, ScalableTarget target, Context context) {
        ScalingPolicy policy = requireNonNull(target.policy());
        return reply.put("PolicyARN", target.arnOf(policy))
                .put(
                        "Alarms",
                        ScalingAlarm.of(policy).stream()
                                .flatMap(alarm -> Stream.ofNullable(
                                        context.alarms().find(context.namespace(), alarm.name(target.id(), policy))))
                                .map(alarm ->
                                        Output.of("AlarmName", alarm.name()).put("AlarmARN", alarm.arn()))
                                .toList());
    }

    private static void checkService(Input request) {
        if (!request.string("ServiceNamespace").equals(SERVICE)) {
            throw ServiceError.unsupported(
                    "the service namespace '" + request.string("ServiceNamespace") + "', only " + SERVICE);
        }
    }
}
