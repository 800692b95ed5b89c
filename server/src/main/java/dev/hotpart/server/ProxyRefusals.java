package dev.hotpart.server;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.control.ControlRoutes;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;
import dev.hotpart.services.Services;
import io.netty.handler.codec.http.HttpMethod;
import java.util.Set;

/** What a proxy cannot do, since the tables and the clock are its upstream's. */
record ProxyRefusals(Services services) implements Route {
    private static final Set<String> PATHS =
            Set.of(ControlRoutes.PREFIX + "clock", ControlRoutes.PREFIX + "faults", ControlRoutes.PREFIX + "hazards");

    @Override
    public boolean takes(HttpCall call) {
        return call.method().equals(HttpMethod.POST) && (PATHS.contains(call.path()) || Services.isForScaling(call));
    }

    @Override
    public Response handle(HttpCall call) {
        return Services.isForScaling(call)
                ? services.refuse(
                        call,
                        ApiException.validation(
                                "A proxy cannot scale its upstream's tables, and does not forward Application Auto Scaling"))
                : Responses.problem(
                        400, "A proxy has no hazards or scripted faults, and cannot move its upstream's clock");
    }
}
