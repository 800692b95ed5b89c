package dev.hotpart.runtime;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.advisor.EngineAdvisor;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.proxy.Proxy;
import dev.hotpart.proxy.ProxySettings;
import dev.hotpart.runtime.config.Configuration;
import dev.hotpart.services.Services;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One DynamoDB with its advisor and the services beside it. A server, a command and the Hotpart class each drive one.
 */
public final class Instance implements AutoCloseable {
    /** Ten years, which keeps any number of advances that a test could make far from overflowing. */
    public static final Duration MAX_ADVANCE = Duration.ofDays(3_653);

    private final Engine engine;
    private final Configuration configuration;
    private final EngineAdvisor advisor;
    private final Services services;
    private final DynamoDb dynamoDb;
    private final Backend backend;
    private final List<Consumer<Call>> listeners = new CopyOnWriteArrayList<>();

    /**
     * @param proxied null for an instance that answers calls itself
     * @param isWatched whether the advisor and the metrics hear of calls
     */
    Instance(Engine engine, Configuration configuration, @Nullable ProxySettings proxied, boolean isWatched) {
        this.engine = engine;
        this.configuration = configuration;
        this.advisor = new EngineAdvisor(engine, configuration.advisor(), configuration::prices);
        this.services = new Services(engine);
        this.dynamoDb = new DynamoDb(engine, this::announce);
        this.backend = proxied == null
                ? new Backend.Local(dynamoDb)
                : new Backend.Proxied(new Proxy(proxied, dynamoDb, this::announce));
        if (isWatched) {
            listeners.addAll(List.of(advisor, services.monitor()));
        }
    }

    public static InstanceBuilder builder() {
        return new InstanceBuilder();
    }

    public Engine engine() {
        return engine;
    }

    /** Behind a proxy, it holds only the definitions of the upstream's tables. */
    public DynamoDb dynamoDb() {
        return dynamoDb;
    }

    public Backend backend() {
        return backend;
    }

    public Services services() {
        return services;
    }

    public Configuration configuration() {
        return configuration;
    }

    /** Answers a request for any of the AWS services that an instance has. */
    public Response handle(Request request) {
        return services.serves(request) ? services.handle(request) : backend.handle(request);
    }

    /** The listener hears of each later call before it is answered, on the thread that answers it. */
    public void addListener(Consumer<Call> listener) {
        listeners.add(listener);
    }

    public void removeListener(Consumer<Call> listener) {
        listeners.remove(listener);
    }

    public long seed() {
        return engine.behaviour().seed();
    }

    public Instant now() {
        return Instant.ofEpochMilli(engine.timeline().now());
    }

    /**
     * Returns once all the work that fell due is done.
     *
     * @throws ApiException in a cluster
     */
    public void advanceClock(Duration duration) {
        if (duration.isNegative() || duration.compareTo(MAX_ADVANCE) > 0) {
            throw new IllegalArgumentException(
                    "The clock moves forward, by at most ten years at a time, not by " + duration);
        }
        engine.topology().checkSingle("Moves of the clock");
        String breakdown = engine.breakdown();
        if (breakdown != null) {
            throw new IllegalStateException(breakdown);
        }
        engine.timeline().advance(duration.toMillis());
    }

    public Report report(Ending ending) {
        return backend.report(ending, advisor::report);
    }

    /** Forgets traffic, metrics and findings. Tables, their items, alarms and scaling policies stay. */
    public void reset() {
        advisor.reset();
        backend.forgetTraffic();
        services.forgetTraffic();
    }

    /**
     * Deletes every table, protected or not, with every alarm and scaling policy. The findings stay.
     *
     * @throws ApiException behind a proxy
     */
    public void deleteTables() {
        backend.checkOwnsTables();
        services.deleteAll();
        engine.lifecycle().deleteAll();
    }

    @Override
    public void close() {
        engine.close();
    }

    private void announce(Call call) {
        for (Consumer<Call> listener : listeners) {
            listener.accept(call);
        }
    }
}
