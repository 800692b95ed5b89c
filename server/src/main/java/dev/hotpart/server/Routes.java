package dev.hotpart.server;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.proxy.ProxySettings;
import dev.hotpart.server.workbench.ServerKind;
import dev.hotpart.server.workbench.WorkbenchRoute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The routes of a server, and the replies that they share. */
public final class Routes {
    private Routes() {}

    /** The first that takes a request answers it. */
    static List<Route> of(Hotpart hotpart) {
        List<Route> routes = new ArrayList<>();
        routes.add(new HealthRoute(hotpart.dynamoDb().engine()));
        ProxySettings proxy = hotpart.proxy();
        if (proxy != null) {
            routes.add(new ProxyRefusals(hotpart.services()));
        }
        WorkbenchRoute workbench = new WorkbenchRoute(
                hotpart,
                proxy == null
                        ? ServerKind.LOCAL
                        : new ServerKind(proxy.upstream().url(), !proxy.allowsWrites()));
        routes.add(workbench);
        routes.add(new PrefixRoute(ControlRoutes.PREFIX, new ControlRoutes(hotpart, workbench::forgetTraffic)::handle));
        routes.add(new ServicesRoute(hotpart.services()));
        routes.add(new PrometheusRoute(hotpart.services()));
        routes.add(new DynamoDbRoute(hotpart));
        return routes;
    }

    public static Response json(int status, Output body) {
        return Response.of(status, "application/json", body.toJson());
    }

    public static Response problem(int status, String message) {
        return json(status, Output.of("message", message));
    }

    public static Response withHeaders(Response response, Map<String, String> more) {
        Map<String, String> headers = new HashMap<>(response.headers());
        headers.putAll(more);
        return new Response(response.status(), headers, response.body(), response.latencyMillis());
    }

    /** An error as the AWS JSON protocol writes it. */
    static Response error(int status, String contentType, ApiException error) {
        Output body = Output.of("__type", error.type().qualifiedName()).put("message", error.getMessage());
        return Response.of(status, contentType, body.toJson());
    }
}
