package dev.hotpart.proxy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Caller;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.protocol.Callers;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.protocol.Target;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.Ending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Forwards DynamoDB calls, and ends each as a {@link Call}, as the engine would have. It is safe to call from any
 * thread.
 */
public final class Proxy {
    private static final String DETAIL = "ReturnConsumedCapacity";
    private static final int MAX_PROBLEMS = 20;

    /** The SDK's own two let an upstream Hotpart keep its hazards within bounds. */
    private static final List<String> FORWARDED =
            List.of("X-Amz-Target", "Content-Type", "amz-sdk-invocation-id", "amz-sdk-request", "x-hotpart-workbench");

    private final ProxySettings settings;
    private final DynamoDb local;
    private final Consumer<Call> listener;
    private final Mirror mirror;
    private final Sampler sampler;
    private final Set<String> problems = ConcurrentHashMap.newKeySet();
    private volatile boolean hasMissedCalls;

    /** @param local an empty instance, which is given the upstream's definitions */
    public Proxy(ProxySettings settings, DynamoDb local, Consumer<Call> listener) {
        this.settings = settings;
        this.local = local;
        this.listener = listener;
        this.mirror = new Mirror(local.engine(), settings.upstream());
        this.sampler = new Sampler(local, settings);
    }

    public ProxySettings settings() {
        return settings;
    }

    public Response handle(Request request) {
        Target target = local.targetOf(request);
        // The upstream's own address would lead a client around the proxy.
        if (target == null || target.name().equals("DescribeEndpoints")) {
            return local.handle(request);
        }
        long time = local.engine().timeline().now();
        long startNanos = System.nanoTime();
        JsonMembers members = JsonMembers.of(request.body());
        boolean isData = target.traits().isOnItems();
        String asked = members == null || !isData ? "" : requireNonNullElse(members.text(DETAIL), "NONE");
        boolean raises = asked.equals("NONE") || asked.equals("TOTAL");
        Response response;
        try {
            response = forward(
                    target,
                    request,
                    raises
                            ? requireNonNull(members)
                                    .with(DETAIL, Bytes.utf8("\"INDEXES\""))
                                    .toJson()
                            : request.body());
        } catch (ApiException refusal) {
            response = DynamoDb.reply(request, refusal);
        }
        long latencyNanos = System.nanoTime() - startNanos;
        Caller caller = Callers.of(request);
        ErrorType error = Reply.errorOf(response);
        List<Access> accesses = members == null || error == ErrorType.ACCESS_DENIED
                ? List.of()
                : observe(caller, target, members, response);
        listener.accept(new Call(
                time,
                caller,
                target.name(),
                target.traits(),
                request.body().length,
                accesses,
                error,
                false,
                latencyNanos,
                null));
        return raises ? lowered(target.traits(), response, asked) : response;
    }

    /** Makes a report once any sampling is done, and adds what the proxy could not see. */
    public Report report(Ending ending, Function<Ending, Report> advisor) {
        sampler.sampleNewTables(this::note);
        Report report = advisor.apply(hasMissedCalls ? Ending.CUT_SHORT : ending);
        List<String> caveats = new ArrayList<>(problems);
        if (settings.sampleUnits() == 0) {
            caveats.add(
                    "Stored items were not read, so only those that passed through the proxy were judged. --sample-units reads some.");
        }
        return report.withCaveats(caveats);
    }

    public void reset() {
        problems.clear();
        hasMissedCalls = false;
    }

    private Response forward(Target target, Request request, byte[] body) {
        if (!settings.allowsWrites() && !ReadOnly.allows(target.traits(), body)) {
            throw new ApiException(
                    ErrorType.ACCESS_DENIED,
                    "This proxy is read-only, so it did not forward " + target.name()
                            + ". Start it with --allow-writes.");
        }
        Map<String, String> headers = new HashMap<>();
        FORWARDED.forEach(name -> headers.compute(name, (same, absent) -> request.header(name)));
        return settings.upstream().send(headers, body);
    }

    /** The call has been made, so whatever goes wrong here costs evidence and leaves the reply alone. */
    private List<Access> observe(Caller caller, Target target, JsonMembers request, Response response) {
        boolean isData = target.traits().isOnItems();
        boolean succeeded = response.status() == 200;
        try {
            if (isData) {
                Reply reply = Reply.of(target.traits(), response);
                return Shares.charged(Outcomes.of(intents(caller, target, request), reply), reply);
            }
            if (succeeded && target.traits().effect() == Traits.Effect.WRITES) {
                mirror.doubt();
            }
            String table = request.text("TableName");
            if (succeeded && table != null) {
                mirror.refresh(table);
            }
        } catch (RuntimeException e) {
            if (succeeded && isData) {
                hasMissedCalls = true;
                note("Some " + target.name()
                        + " calls were forwarded and not judged. The proxy needs dynamodb:DescribeTable on their tables, and must understand them: "
                        + e.getMessage());
            }
        }
        return List.of();
    }

    /** PartiQL's token is the upstream's own, and tells only that this is not the first page. */
    private List<? extends Intent> intents(Caller caller, Target target, JsonMembers request) {
        List<? extends Intent> intents =
                local.intentsOf(caller, target, request.without("NextToken").toJson(), mirror::refresh);
        return request.text("NextToken") == null
                ? intents
                : intents.stream()
                        .map(intent -> intent instanceof Browse browse
                                ? browse.after(Item.EMPTY, browse.range().from())
                                : intent)
                        .toList();
    }

    private static Response lowered(Traits traits, Response response, String asked) {
        JsonMembers reply =
                response.status() == 200 ? JsonMembers.of(response.body().array()) : null;
        if (reply == null) {
            return response;
        }
        return response.withBody((asked.equals("TOTAL")
                        ? Reply.withTotalsOnly(traits, response.body().array(), reply)
                        : reply.without(Reply.COST))
                .toJson());
    }

    private void note(String problem) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(problem);
        }
    }
}
