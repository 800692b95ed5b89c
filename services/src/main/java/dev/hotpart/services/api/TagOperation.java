package dev.hotpart.services.api;

import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.Map;
import java.util.function.BiFunction;

/** ListTagsForResource, TagResource or UntagResource, of either service. */
public record TagOperation(Shape input, boolean writes, BiFunction<Input, Context, Output> action)
        implements ServiceOperation {
    private static final String ARN = "ResourceARN";

    public static <R> TagOperation list(Taggable<R> resources) {
        return new TagOperation(
                resourceShape(resources),
                false,
                (request, context) ->
                        Output.of("Tags", resources.describeTags(resources.find(request.string(ARN), context))));
    }

    public static TagOperation tag(Taggable<?> resources) {
        return editing(
                resources,
                resourceShape(resources).with("Tags", resources.tagsShape().required()),
                (tags, request) -> TagEdits.with(tags, resources.readTags(request)));
    }

    public static TagOperation untag(Taggable<?> resources) {
        return editing(
                resources,
                resourceShape(resources).with("TagKeys", listOf(string()).required()),
                (tags, request) -> TagEdits.without(tags, request.strings("TagKeys")));
    }

    @Override
    public Output run(Input request, Context context) {
        return action.apply(request, context);
    }

    private static Shape resourceShape(Taggable<?> resources) {
        return structure("Resource").with(ARN, resources.arnShape());
    }

    private static <R> TagOperation editing(
            Taggable<R> resources, Shape input, BiFunction<Map<String, String>, Input, Map<String, String>> edit) {
        return new TagOperation(input, true, (request, context) -> {
            resources.retag(resources.find(request.string(ARN), context), tags -> edit.apply(tags, request), context);
            return new Output();
        });
    }
}
