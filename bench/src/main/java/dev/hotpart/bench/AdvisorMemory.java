package dev.hotpart.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.advisor.Advisor;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.runtime.Instance;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What the advisor holds after a long run, and what it spends on a call: {@code AdvisorMemory [CALLS [KEYS]]}.
 *
 * <p>The application is careless on purpose. It drops unprocessed items, ignores pages and grows items, so that what
 * the advisor keeps of each fills up.
 */
public final class AdvisorMemory {
    private static final int SHAPES = 200;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final String CREATE_TABLE = """
            {"TableName":"Orders","BillingMode":"PAY_PER_REQUEST","KeySchema":[{"AttributeName":"pk","KeyType":"HASH"}],
             "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},{"AttributeName":"team","AttributeType":"S"}],
             "GlobalSecondaryIndexes":[{"IndexName":"ByTeam","KeySchema":[{"AttributeName":"team","KeyType":"HASH"}],"Projection":{"ProjectionType":"ALL"}}]}""";

    private record Post(String operation, String json) implements Request {
        @Override
        public byte[] body() {
            return json.getBytes(UTF_8);
        }

        @Override
        public @Nullable String header(String name) {
            return switch (name) {
                case "X-Amz-Target" -> "DynamoDB_20120810." + operation;
                // Labelled calls are the ones that the advisor keeps most of.
                case "x-hotpart-caller" -> "application";
                case "x-hotpart-call-site" -> "src/orders.ts:" + json.length();
                case "X-Amz-Date" -> "20260101T000000Z";
                case "Authorization" ->
                    "AWS4-HMAC-SHA256 Credential=bench/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0";
                default -> null;
            };
        }

        @Override
        public @Nullable String queryParameter(String name) {
            return null;
        }
    }

    /** Not the instance's own, so that it can be timed and then dropped alone. */
    private @Nullable Advisor advisor = new Advisor(AdvisorSettings.DEFAULT, Model.DEFAULT);

    private long nanos;
    private long allocated;

    private AdvisorMemory() {}

    public static void main(String[] arguments) {
        new AdvisorMemory()
                .run(
                        arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5_000_000,
                        arguments.length > 1 ? Integer.parseInt(arguments[1]) : 1_000_000);
    }

    /** The instance is gone by the time of weighing, so that whatever the advisor shares with its store counts too. */
    private void run(int calls, int keys) {
        drive(calls, keys);
        long with = heapInUse();
        advisor = null;
        System.out.printf(
                Locale.ROOT,
                "After %,d calls over %,d keys the advisor holds %.1f MB. A call takes it %d ns, and it allocates %d bytes.%n",
                calls,
                keys,
                (double) (with - heapInUse()) / (1 << 20),
                nanos / calls,
                allocated / calls);
    }

    private void drive(int calls, int keys) {
        try (Instance instance = Instance.builder()
                .manualClock(Instant.now())
                .seed(1)
                .inject(Set.of(Hazard.PARTIAL_BATCHES, Hazard.SHORT_PAGES))
                .onCall(this::advise)
                .build()) {
            send(instance, "CreateTable", CREATE_TABLE);
            SplittableRandom random = new SplittableRandom(1);
            for (int call = 0; call < calls; call++) {
                if (call < keys) {
                    send(instance, "PutItem", "{\"TableName\":\"Orders\",\"Item\":" + item(call) + "}");
                } else {
                    sendAny(instance, random, keys);
                }
                if (call % 1_000 == 0) {
                    instance.advanceClock(Duration.ofSeconds(1));
                }
            }
            System.out.println(summary(instance));
        }
    }

    private void advise(Call call) {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        requireNonNull(advisor).accept(call);
        nanos += System.nanoTime() - start;
        allocated += THREADS.getCurrentThreadAllocatedBytes() - bytes;
    }

    private String summary(Instance instance) {
        Report report = requireNonNull(advisor)
                .report(
                        "instant",
                        Set.of(),
                        1,
                        Prices.listed(),
                        Ending.FINISHED,
                        instance.now().toEpochMilli());
        return report.summary() + " of " + report.patterns().size() + " access patterns\n"
                + String.join("\n", report.caveats());
    }

    private static void sendAny(Instance instance, SplittableRandom random, int keys) {
        int order = random.nextInt(keys);
        String key = "{\"TableName\":\"Orders\",\"Key\":{\"pk\":{\"S\":\"ORDER#" + order + "\"}}";
        switch (random.nextInt(10)) {
            case 0 ->
                send(
                        instance,
                        "BatchWriteItem",
                        "{\"RequestItems\":{\"Orders\":[{\"PutRequest\":{\"Item\":" + item(order)
                                + "}},{\"PutRequest\":{\"Item\":" + item((order + 1) % keys) + "}}]}}");
            case 1 ->
                send(
                        instance,
                        "Query",
                        "{\"TableName\":\"Orders\",\"IndexName\":\"ByTeam\",\"KeyConditionExpression\":\"team = :t\",\"ExpressionAttributeValues\":{\":t\":{\"S\":\"TEAM#"
                                + order / 8 + "\"}}}");
            case 2, 3 ->
                send(
                        instance,
                        "UpdateItem",
                        key + ",\"UpdateExpression\":\"ADD tally" + random.nextInt(SHAPES)
                                + " :n\",\"ExpressionAttributeValues\":{\":n\":{\"N\":\"1\"}}}");
            default -> send(instance, "GetItem", key + "}");
        }
    }

    private static String item(int order) {
        return "{\"pk\":{\"S\":\"ORDER#" + order + "\"},\"team\":{\"S\":\"TEAM#" + order / 8 + "\"},\"note\":{\"S\":\""
                + "x".repeat(100) + "\"}}";
    }

    private static void send(Instance instance, String operation, String body) {
        Response response = instance.handle(new Post(operation, body));
        if (response.status() != 200) {
            throw new IllegalStateException(new String(response.body().array(), UTF_8));
        }
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        // The serial collector leaves some garbage in place, but for every fourth collection.
        for (int i = 0; i < 4; i++) {
            memory.gc();
        }
        return memory.getHeapMemoryUsage().getUsed();
    }
}
