package dev.hotpart.embedded;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.engine.Behaviour;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.store.MemoryStore;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.time.Timeline;
import dev.hotpart.embedded.config.ConfigFile;
import dev.hotpart.embedded.config.Configuration;
import dev.hotpart.embedded.proxy.Proxy;
import dev.hotpart.embedded.proxy.ProxySettings;
import dev.hotpart.embedded.services.Services;
import dev.hotpart.formats.transfer.Preload;
import dev.hotpart.formats.transfer.Source;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.rule.Ending;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * One DynamoDB, with its own tables and clock.
 *
 * <pre>{@code
 * try (Hotpart hotpart = Hotpart.builder().mode(Mode.PRODUCTION).manualClock().build()) {
 *     hotpart.advanceClock(Duration.ofMinutes(5));
 * }
 * }</pre>
 *
 * <p>Members marked internal serve Hotpart's other modules, and may change in any release.
 */
public final class Hotpart implements AutoCloseable {
    /** Ten years, which keeps any number of advances that a test could make far from overflowing. */
    public static final Duration MAX_ADVANCE = Duration.ofDays(3_653);

    private final Engine engine;
    private final DynamoDb dynamoDb;
    private final Configuration configuration;
    private final Advice advice;
    private final Services services;
    private final @Nullable Proxy proxy;
    private final List<Consumer<Call>> listeners;
    private @Nullable DynamoDbClient client;

    private Hotpart(Engine engine, Builder settings) {
        this.engine = engine;
        this.configuration = settings.configuration;
        this.advice = new Advice(engine, configuration);
        this.listeners = new CopyOnWriteArrayList<>(settings.listeners);
        this.services = new Services(engine);
        if (settings.isWatched) {
            listeners.addAll(List.of(advice, services.monitor()));
        }
        this.dynamoDb = new DynamoDb(engine, this::announce);
        this.proxy = settings.proxied == null ? null : new Proxy(settings.proxied, dynamoDb, this::announce);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The seed that, with the same calls and a manual clock, replays this instance's run. */
    public long seed() {
        return engine.behaviour().seed();
    }

    /** The time on this instance's clock. */
    public Instant now() {
        return Instant.ofEpochMilli(engine.timeline().now());
    }

    /** Moves the clock on, manual or not, and returns once all the work that fell due is done. */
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

    /**
     * What the advisor makes of every call since the start or the last reset. The application is taken to be running,
     * so unprocessed items and unread pages count as abandoned only after a grace period.
     */
    public Report report() {
        return report(Ending.RUNNING);
    }

    /** As {@link #report()}, for an application or test that has finished: what it left undone, it has abandoned. */
    public Report finalReport() {
        return report(Ending.FINISHED);
    }

    /** Forgets traffic, metrics and findings. Tables, their items, alarms and scaling policies stay. */
    public void reset() {
        advice.reset();
        if (proxy != null) {
            proxy.reset();
        }
        services.forgetTraffic();
    }

    /** Deletes every table, protected or not, with every alarm and scaling policy. The findings stay. */
    public void deleteTables() {
        if (proxy != null) {
            throw ApiException.validation("A proxy does not delete its upstream's tables");
        }
        services.deleteAll();
        engine.lifecycle().deleteAll();
    }

    /** Internal. */
    public Report report(Ending ending) {
        return proxy == null ? advice.report(ending) : proxy.report(ending, advice::report);
    }

    /** Internal. */
    public Configuration configuration() {
        return configuration;
    }

    /** A client that calls this instance in-process, as from {@link #connect}. It is closed with the instance. */
    public synchronized DynamoDbClient client() {
        if (client == null) {
            client = InProcessClients.syncClientOf(this);
        }
        return client;
    }

    /**
     * Wires the builder of a sync or async AWS SDK v2 client to this instance, with no socket between them. It gets a
     * region and dummy credentials, which you may then change. Close the client that you build.
     *
     * <p>Unless you configure its retries, the client retries as usual but without pausing, except in production mode
     * on the real clock, where a pause frees capacity.
     *
     * @return the same builder
     */
    public <B extends AwsClientBuilder<?, ?>> B connect(B builder) {
        boolean pausesHelp =
                engine.behaviour().isProduction() && engine.timeline().isRunning();
        InProcessClients.connect(builder, this::handle, pausesHelp);
        return builder;
    }

    /**
     * Has coming calls fail or stall.
     *
     * @throws IllegalArgumentException if the fault names an operation or an error that DynamoDB does not have
     */
    public void script(ScriptedFault fault) {
        fault.addTo(engine.faults());
    }

    /** Runs a block, and returns the cost of the calls that this instance answered meanwhile, from any thread. */
    public <E extends Exception> Usage measure(Usage.Block<E> block) throws E {
        Usage usage = new Usage();
        Consumer<Call> meter = usage::add;
        addListener(meter);
        try {
            block.run();
        } finally {
            removeListener(meter);
        }
        return usage;
    }

    /**
     * Fails if the report has a finding of this severity or worse.
     *
     * @throws AssertionError that gives each such finding, its fix, and the line that made the call
     */
    public void assertNoFindings(Severity least) {
        FindingFailures.check(finalReport().findingsAtLeast(least));
    }

    /** Internal. What a transport hands requests to. */
    public DynamoDb dynamoDb() {
        return dynamoDb;
    }

    /** Internal. Metrics, alarms, top keys and auto scaling. */
    public Services services() {
        return services;
    }

    /** Internal. Answers a request for any of the AWS services that an instance has. */
    public Response handle(Request request) {
        if (services.serves(request)) {
            return services.handle(request);
        }
        return proxy == null ? dynamoDb.handle(request) : proxy.handle(request);
    }

    /** Internal. Null unless this instance forwards its calls. */
    public @Nullable ProxySettings proxy() {
        return proxy == null ? null : proxy.settings();
    }

    /** Internal. The listener hears of each later call before it is answered, on the thread that answers it. */
    public void addListener(Consumer<Call> listener) {
        listeners.add(listener);
    }

    /** Internal. */
    public void removeListener(Consumer<Call> listener) {
        listeners.remove(listener);
    }

    private void announce(Call call) {
        for (Consumer<Call> listener : listeners) {
            listener.accept(call);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            if (client != null) {
                client.close();
            }
        }
        engine.close();
    }

    /** Left alone, it builds an instance in instant mode on the real clock, with no hazards. */
    public static final class Builder {
        private final List<Consumer<Call>> listeners = new ArrayList<>();
        private final List<Source> sources = new ArrayList<>();
        private final Map<String, String> parameters = new HashMap<>();
        private Consumer<String> loadNotes =
                note -> System.getLogger(Hotpart.class.getName()).log(System.Logger.Level.INFO, note);
        private Mode mode = Mode.INSTANT;
        private Configuration configuration = Configuration.DEFAULT;
        private Set<Hazard> hazards = Set.of();
        private long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
        private @Nullable Instant manualStart;
        private Supplier<Store> store = MemoryStore::new;
        private boolean delaysStatuses;
        private boolean isolates;
        private boolean isWatched = true;
        private @Nullable ProxySettings proxied;

        private Builder() {}

        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        public Builder inject(Set<Hazard> hazards) {
            this.hazards = Set.copyOf(hazards);
            return this;
        }

        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** A clock that starts at the present and moves only when told. */
        public Builder manualClock() {
            return manualClock(Instant.now());
        }

        public Builder manualClock(Instant start) {
            this.manualStart = start;
            return this;
        }

        /** Has tables and indexes take time to change, as they do in production mode. */
        public Builder delayTransientStatuses(boolean delays) {
            this.delaysStatuses = delays;
            return this;
        }

        /** Gives each access key tables of its own. */
        public Builder isolate(boolean isolates) {
            this.isolates = isolates;
            return this;
        }

        /**
         * Takes thresholds, severities, suppressions, prices and the model from a {@code hotpart.yaml}. None is read
         * unless it is named here.
         *
         * @throws RuntimeException with the line and the cause, if the file cannot be used
         */
        public Builder config(Path file) {
            return config(ConfigFile.read(file));
        }

        /** Internal. */
        public Builder config(Configuration configuration) {
            this.configuration = configuration;
            return this;
        }

        /** Starts with the tables in a template or model, or the items in a JSON or CSV file. See docs/files.md. */
        public Builder load(Path file) {
            return load(file, null);
        }

        /** As {@link #load(Path)}, for items whose file does not say which table they are for. */
        public Builder load(Path file, @Nullable String table) {
            sources.add(new Source(file, table));
            return this;
        }

        /** Overrides a parameter of a loaded template, or gives a value that only a deployment would know. */
        public Builder parameter(String name, String value) {
            parameters.put(name, value);
            return this;
        }

        /** Internal. Hears what loading assumed or left out. */
        public Builder onLoadNote(Consumer<String> listener) {
            this.loadNotes = listener;
            return this;
        }

        /** Internal. */
        public Builder model(Model model) {
            return config(new Configuration(
                    model, configuration.advisor(), configuration.priceOverrides(), configuration.accessPatterns()));
        }

        /** Internal. Has the instance forward its calls, and hold only definitions. */
        public Builder proxy(ProxySettings settings) {
            this.proxied = settings;
            return this;
        }

        /** Internal. Keeps calls from the advisor and metrics, so that a benchmark can tell what they cost. */
        public Builder unwatched() {
            this.isWatched = false;
            return this;
        }

        /** Internal. The instance opens its store when it is built, and closes it with itself. */
        public Builder store(Supplier<Store> store) {
            this.store = store;
            return this;
        }

        /** Internal. The listener hears of each call before it is answered, on the thread that answers it. */
        public Builder onCall(Consumer<Call> listener) {
            listeners.add(listener);
            return this;
        }

        public Hotpart build() {
            Store opened = store.get();
            Timeline timeline = manualStart == null ? Timeline.running(Instant.now()) : Timeline.manual(manualStart);
            Behaviour behaviour = new Behaviour(mode, configuration.model(), hazards, seed, delaysStatuses, isolates);
            Hotpart hotpart;
            try {
                hotpart = new Hotpart(new Engine(behaviour, opened, timeline), this);
            } catch (RuntimeException e) {
                timeline.close();
                opened.close();
                throw e;
            }
            try {
                if (!sources.isEmpty()) {
                    new Preload(sources, parameters, loadNotes).into(hotpart.dynamoDb());
                }
                return hotpart;
            } catch (RuntimeException e) {
                hotpart.close();
                throw e;
            }
        }
    }
}
