package dev.hotpart.services.api;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Shape;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How one service names, finds and tags its resources.
 *
 * @param <R> the resource
 */
public interface Taggable<R> {
    Shape arnShape();

    Shape tagsShape();

    /** The Tags of a request. */
    Map<String, String> readTags(Input request);

    /** The Tags of a reply. */
    Object describeTags(R resource);

    /** @throws ServiceError if there is no such resource */
    R find(String arn, Context context);

    void retag(R resource, UnaryOperator<Map<String, String>> edit, Context context);
}
