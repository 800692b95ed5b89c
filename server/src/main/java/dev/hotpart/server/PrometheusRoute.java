package dev.hotpart.server;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Route;
import dev.hotpart.services.Services;

record PrometheusRoute(Services services) implements Route {
    @Override
    public boolean takes(HttpCall call) {
        return call.isRead() && call.path().equals("/metrics");
    }

    @Override
    public Response handle(HttpCall call) {
        return services.prometheus();
    }
}
