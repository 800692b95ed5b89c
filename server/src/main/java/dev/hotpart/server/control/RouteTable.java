package dev.hotpart.server.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import io.netty.handler.codec.http.HttpMethod;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds a handler by method and path, and answers a mistake in either, or in the body, with a message. */
final class RouteTable {
    private final String prefix;
    private final Map<String, Map<HttpMethod, Function<HttpCall, Response>>> routes = new TreeMap<>();

    RouteTable(String prefix) {
        this.prefix = prefix;
    }

    /** @param name what follows the prefix; a last segment of {@code ID} stands for any */
    RouteTable add(HttpMethod method, String name, Function<HttpCall, Response> handler) {
        routes.computeIfAbsent(prefix + name, path -> new TreeMap<>()).put(method, handler);
        return this;
    }

    RouteTable addJson(HttpMethod method, String name, Function<HttpCall, Output> handler) {
        return add(method, name, call -> Responses.json(200, handler.apply(call)));
    }

    static String idIn(HttpCall call) {
        return call.path().substring(call.path().lastIndexOf('/') + 1);
    }

    /** For a request whose members are all optional, and which may therefore have no body. */
    static Input optionsOf(HttpCall call, Shape shape) {
        return shape.readStrictly(call.body().length == 0 ? "{}".getBytes(UTF_8) : call.body());
    }

    Response handle(HttpCall call) {
        String path = call.path();
        Map<HttpMethod, Function<HttpCall, Response>> methods =
                routes.getOrDefault(path, routes.get(path.substring(0, path.lastIndexOf('/') + 1) + "ID"));
        if (methods == null) {
            return Responses.problem(404, "There is no such route. The routes are " + routes.keySet());
        }
        Function<HttpCall, Response> route = methods.get(call.method());
        if (route == null) {
            return Responses.problem(405, path + " takes " + methods.keySet());
        }
        try {
            return route.apply(call);
        } catch (ApiException invalid) {
            return Responses.problem(invalid);
        }
    }
}
