package dev.hotpart.core.call;

import org.jspecify.annotations.Nullable;

/**
 * Where a call came from, as far as is known.
 *
 * @param file relative to the client's working folder
 * @param line counted from 1; 0 if it is not known
 * @param text the place as people read it, such as {@code src/orders.ts:41} or a Java stack frame
 */
public record CallSite(
        @Nullable String test,
        @Nullable String file,
        int line,
        @Nullable String text) {
    public static final CallSite UNKNOWN = new CallSite(null, null, 0, null);
}
