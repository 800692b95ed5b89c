package dev.hotpart.insight.report;

import org.jspecify.annotations.Nullable;

/**
 * A test and a line that made calls.
 *
 * @param test null if the calls were made outside any
 * @param file relative to the client's working folder; null if the client did not say
 * @param line counted from 1; 0 if it is not known
 * @param count how many calls or items came from here, at least
 */
public record CallSource(@Nullable String test, @Nullable String file, int line, long count) {
    /** Such as {@code src/orders.ts:41}, or null. */
    @Nullable
    String place() {
        return file == null ? null : new Location(file, line).toString();
    }
}
