package dev.hotpart.core.item;

import static dev.hotpart.core.error.ApiException.validation;

import org.jspecify.annotations.Nullable;

/**
 * Something parsed that may be invalid. DynamoDB reports an invalid value only after a request's shape has passed, so
 * the complaint waits until the operation asks for the value.
 */
public record Deferred<T>(T unchecked, @Nullable Problem problem) {
    /**
     * @param attribute the top-level attribute that holds it
     * @param isFromParser whether the service finds it as it parses a number or the members of a set
     */
    public record Problem(String message, String attribute, boolean isFromParser) {}

    public T get() {
        if (problem != null) {
            throw validation(problem.message());
        }
        return unchecked;
    }
}
