package dev.hotpart.server;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Route;
import java.util.function.Function;

/** Gives a handler every path that begins with a prefix. */
record PrefixRoute(String prefix, Function<HttpCall, Response> handler) implements Route {
    @Override
    public boolean takes(HttpCall call) {
        return call.path().startsWith(prefix);
    }

    @Override
    public Response handle(HttpCall call) {
        return handler.apply(call);
    }
}
