package dev.hotpart.server.http;

import dev.hotpart.core.call.Scope;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.Response;
import org.jspecify.annotations.Nullable;

/** One family of requests. Every route is made as the server starts, so its constructor should load nothing heavy. */
public interface Route {
    /**
     * Whether this route answers the request. It is asked on an event loop, so it looks at little more than a prefix.
     */
    boolean takes(HttpCall call);

    /** The route that is to answer a request which this one {@link #takes}. */
    default Route routeFor(HttpCall call) {
        return this;
    }

    /** May block unless the call {@link #isBrief}, and runs on any number of threads at once. */
    Response handle(HttpCall call);

    /** Whether an event loop can afford to answer it. */
    default boolean isBrief(HttpCall call) {
        return false;
    }

    /** For a call that {@link #isBrief}. Null, with nothing done, if its body shows that it is not after all. */
    default @Nullable Response handleIfBrief(HttpCall call) {
        return handle(call);
    }

    /** The memory to reserve for it, besides what its body takes to parse. With none, it never waits for memory. */
    default long usualBytes(HttpCall call) {
        return Scope.DEFINITIONS.usualBytes();
    }

    /** Whether it is answered without credentials, which is for replies that reveal and change nothing. */
    default boolean isOpen(HttpCall call) {
        return false;
    }

    /** The reply to a caller who is not let in, in the form that this route's clients read. */
    default Response refuse(HttpCall call, ApiException reason) {
        return Responses.error(403, "application/json", reason);
    }

    /** Called when the JVM could not finish a request to any route, or the server has lost a thread. */
    default void fail(Error cause) {}

    /** Called when the server stops using the route. */
    default void close() {}
}
