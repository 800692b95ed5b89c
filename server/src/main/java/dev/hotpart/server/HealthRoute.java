package dev.hotpart.server;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;

/** Says whether the server is sound, to anyone, even while every worker is busy. */
record HealthRoute(Engine engine) implements Route {
    @Override
    public boolean takes(HttpCall call) {
        return call.isRead() && call.path().equals("/_hotpart/health");
    }

    @Override
    public boolean isBrief(HttpCall call) {
        return true;
    }

    @Override
    public long usualBytes(HttpCall call) {
        return 0;
    }

    @Override
    public boolean isOpen(HttpCall call) {
        return true;
    }

    @Override
    public void fail(Error cause) {
        engine.fail(cause);
    }

    @Override
    public Response handle(HttpCall call) {
        String breakdown = engine.breakdown();
        return breakdown == null
                ? Responses.json(200, Output.of("status", "ready"))
                : Responses.json(503, Output.of("status", "failed").put("message", breakdown));
    }
}
