package dev.hotpart.services;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.call.Caller;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Callers;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import dev.hotpart.insight.monitor.Monitor;
import dev.hotpart.services.api.BodyLimits;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Protocol;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import dev.hotpart.services.cloudwatch.CloudWatchOperations;
import dev.hotpart.services.prometheus.Prometheus;
import dev.hotpart.services.scaling.Scaler;
import dev.hotpart.services.scaling.ScalingOperations;
import java.util.stream.Stream;

/** Monitoring and auto scaling of one instance, and the APIs through which they are reached. */
public final class Services {
    private static final String CLOUDWATCH = "GraniteServiceVersion20100801";
    private static final String AUTO_SCALING = "AnyScaleFrontendService";
    private static final String CBOR_PATH = "/service/" + CLOUDWATCH + "/operation/";
    private static final String FORM = "application/x-www-form-urlencoded";

    private final Engine engine;
    private final Monitor monitor;
    private final Scaler scaler;

    /** Takes up the alarms, targets and policies that the engine's store holds. Calls are the caller's to pass on. */
    public Services(Engine engine) {
        this.engine = engine;
        this.monitor = new Monitor(engine.behaviour(), engine.timeline(), engine.ownStore());
        engine.catalog().observe(monitor::define, monitor::remove);
        engine.onExpiry(monitor::expired);
        this.scaler = new Scaler(engine, monitor);
    }

    public Monitor monitor() {
        return monitor;
    }

    /** Whether the request is for CloudWatch or Application Auto Scaling. */
    public boolean serves(Request request) {
        String target = request.header("X-Amz-Target");
        if (target != null) {
            return target.startsWith(CLOUDWATCH + ".") || target.startsWith(AUTO_SCALING + ".");
        }
        return request.path().startsWith(CBOR_PATH)
                || (requireNonNullElse(request.header("Content-Type"), "").startsWith(FORM)
                        && Bytes.wrap(request.body()).contains(Bytes.utf8("Version=2010-08-01")));
    }

    /** Answers a request that this {@link #serves}. It may block on the store. */
    public Response handle(Request request) {
        Protocol protocol = protocolOf(request);
        try {
            Caller caller = Callers.of(request);
            BodyLimits.checkBytes(request.body().length);
            String name = protocol.operation();
            ServiceOperation operation =
                    isForScaling(request) ? ScalingOperations.named(name, scaler) : CloudWatchOperations.named(name);
            Output reply = operation.run(protocol.read(operation.input()), new Context(engine, monitor, caller));
            if (Stream.of("Describe", "Get", "List").noneMatch(name::startsWith)) {
                engine.ownStore().sync();
            }
            return protocol.reply(reply);
        } catch (RuntimeException failure) {
            return protocol.refuse(ServiceError.of(failure));
        }
    }

    /** The reply to a caller who is not let in, in the request's own protocol. */
    public Response refuse(Request request, ApiException reason) {
        return protocolOf(request).refuse(ServiceError.of(reason));
    }

    /** Every metric, in Prometheus's text format. */
    public Response prometheus() {
        return Prometheus.scrape(monitor.metrics(), engine.timeline().now());
    }

    /** Forgets metrics, top keys, the states and history of alarms, and scaling activities. */
    public void forgetTraffic() {
        monitor.forgetTraffic();
        scaler.forgetTraffic();
    }

    /** Deletes every alarm, scalable target and policy. */
    public void deleteAll() {
        scaler.deleteAll();
        monitor.alarms().deleteAll();
    }

    public static boolean isForScaling(Request request) {
        return requireNonNullElse(request.header("X-Amz-Target"), "").startsWith(AUTO_SCALING);
    }

    private static Protocol protocolOf(Request request) {
        if (request.header("X-Amz-Target") != null) {
            return Protocol.json(request, isForScaling(request));
        }
        return request.path().startsWith(CBOR_PATH) ? Protocol.cbor(request) : Protocol.query(request);
    }
}
