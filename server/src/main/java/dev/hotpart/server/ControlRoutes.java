package dev.hotpart.server;

import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.longInteger;
import static dev.hotpart.core.wire.Shape.structure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.hazard.Faults;
import dev.hotpart.core.protocol.FaultScripts;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The routes by which a test steers the server. */
final class ControlRoutes {
    static final String PREFIX = "/_hotpart/";

    private final Instance instance;
    private final Runnable onReset;
    private final Faults faults;
    private final Map<String, Map<HttpMethod, Function<HttpCall, Response>>> routes = new TreeMap<>();

    ControlRoutes(Instance instance, Runnable onReset) {
        this.instance = instance;
        this.onReset = onReset;
        this.faults = instance.engine().faults();
        routes.put(PREFIX + "report", Map.of(HttpMethod.GET, this::report));
        route(HttpMethod.POST, "reset", this::reset);
        route(HttpMethod.GET, "clock", call -> time());
        route(HttpMethod.POST, "clock", this::advanceClock);
        route(HttpMethod.GET, "faults", call -> pendingFaults());
        route(HttpMethod.POST, "faults", this::addFault);
        route(HttpMethod.DELETE, "faults", call -> clearFaults());
    }

    Response handle(HttpCall call) {
        Map<HttpMethod, Function<HttpCall, Response>> methods = routes.get(call.path());
        if (methods == null) {
            return Responses.problem(404, "There is no such route. The routes are " + routes.keySet());
        }
        Function<HttpCall, Response> route = methods.get(call.method());
        if (route == null) {
            return Responses.problem(405, call.path() + " takes " + methods.keySet());
        }
        try {
            return route.apply(call);
        } catch (ApiException invalid) {
            return Responses.problem(400, invalid.text().isEmpty() ? "The body must be a JSON object" : invalid.text());
        }
    }

    private void route(HttpMethod method, String name, Function<HttpCall, Output> handler) {
        routes.computeIfAbsent(PREFIX + name, path -> new TreeMap<>())
                .put(method, call -> Responses.json(200, handler.apply(call)));
    }

    private Response report(HttpCall call) {
        Report report = Boolean.parseBoolean(call.queryParameter("final"))
                ? instance.report(Ending.FINISHED)
                : instance.report(Ending.RUNNING);
        return Response.of(
                200, "application/json", ReportFormat.JSON.render(report).getBytes(UTF_8));
    }

    private Output reset(HttpCall call) {
        boolean tables = call.body().length > 0
                && structure("Reset")
                        .with("tables", bool())
                        .readStrictly(call.body())
                        .flag("tables", false);
        if (tables) {
            instance.deleteTables();
        }
        instance.reset();
        onReset.run();
        return Output.of("tables", tables);
    }

    private Output advanceClock(HttpCall call) {
        Input request = structure("Clock")
                .with("advanceMillis", longInteger().required().range(0, Instance.MAX_ADVANCE.toMillis()))
                .readStrictly(call.body());
        instance.advanceClock(Duration.ofMillis(request.number("advanceMillis")));
        return time();
    }

    private Output time() {
        Instant now = instance.now();
        return Output.of("now", now.toString()).put("nowMillis", now.toEpochMilli());
    }

    private Output addFault(HttpCall call) {
        faults.add(FaultScripts.read(call.body()));
        return pendingFaults();
    }

    private Output clearFaults() {
        faults.clear();
        return pendingFaults();
    }

    private Output pendingFaults() {
        return Output.of(
                "faults", faults.pending().stream().map(FaultScripts::write).toList());
    }
}
