package dev.hotpart.bench;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.insight.report.Severity;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;

/** What a test pays for a fresh instance, and for a call in-process against one over loopback. */
public final class InProcess {
    private static final int ROUNDS = 20;
    private static final Map<String, AttributeValue> KEY = Map.of("pk", AttributeValue.fromS("ORDER#1"));
    private static final GetItemRequest GET =
            GetItemRequest.builder().tableName("Orders").key(KEY).build();
    private static final PutItemRequest PUT = PutItemRequest.builder()
            .tableName("Orders")
            .item(Map.of("pk", AttributeValue.fromS("ORDER#1"), "note", AttributeValue.fromS("x".repeat(200))))
            .build();

    private record Cost(double medianMicros, double cpuMicros) {
        @Override
        public String toString() {
            return String.format("median %.0f us, CPU %.0f us", medianMicros, cpuMicros);
        }
    }

    private InProcess() {}

    public static void main(String[] arguments) throws IOException {
        try (Hotpart hotpart = Hotpart.builder().build();
                DynamoDbClient overLoopback = DynamoDbClient.builder()
                        // The SDK's default. The JDK's own client idles before each POST, which would flatter the
                        // ratio.
                        .httpClientBuilder(Apache5HttpClient.builder())
                        .endpointOverride(hotpart.endpoint())
                        .region(Region.US_EAST_1)
                        .credentialsProvider(
                                StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
                        .build()) {
            createTable(hotpart.client());
            compare("PutItem", client -> client.putItem(PUT), hotpart.client(), overLoopback);
            compare("GetItem", client -> client.getItem(GET), hotpart.client(), overLoopback);
        }
        System.out.printf(
                "A fresh instance, and closing: %s%n",
                measure(200, () -> Hotpart.builder().build().close()).get(0));
        System.out.printf(
                "A fresh instance, client and table, one write, the report, and closing: %s%n",
                measure(50, InProcess::oneTest).get(0));
    }

    private static void compare(
            String name, Consumer<DynamoDbClient> call, DynamoDbClient inProcess, DynamoDbClient overLoopback) {
        List<Cost> costs = measure(3_000, () -> call.accept(inProcess), () -> call.accept(overLoopback));
        System.out.printf(
                "%s in-process: %s. Over loopback: %s. Ratios: %.2f, %.2f%n",
                name,
                costs.get(0),
                costs.get(1),
                costs.get(0).medianMicros() / costs.get(1).medianMicros(),
                costs.get(0).cpuMicros() / costs.get(1).cpuMicros());
    }

    private static void oneTest() {
        try (Hotpart hotpart = Hotpart.builder().build()) {
            createTable(hotpart.client());
            hotpart.client().putItem(PUT);
            hotpart.assertNoFindings(Severity.ERROR);
        }
    }

    private static void createTable(DynamoDbClient client) {
        client.createTable(table -> table.tableName("Orders")
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(AttributeDefinition.builder()
                        .attributeName("pk")
                        .attributeType(ScalarAttributeType.S)
                        .build())
                .keySchema(KeySchemaElement.builder()
                        .attributeName("pk")
                        .keyType(KeyType.HASH)
                        .build()));
    }

    /** The jobs take turns, so that a busy machine slows them alike. The first half of the rounds is warm-up. */
    private static List<Cost> measure(int perRound, Runnable... jobs) {
        int timed = ROUNDS / 2 * perRound;
        long[][] nanos = new long[jobs.length][timed];
        long[] cpuNanos = new long[jobs.length];
        for (int round = 0; round < ROUNDS; round++) {
            if (round == ROUNDS / 2) {
                Arrays.fill(cpuNanos, 0);
            }
            for (int job = 0; job < jobs.length; job++) {
                cpuNanos[job] -= cpuOfJavaThreads();
                for (int i = round * perRound; i < (round + 1) * perRound; i++) {
                    long start = System.nanoTime();
                    jobs[job].run();
                    nanos[job][i % timed] = System.nanoTime() - start;
                }
                cpuNanos[job] += cpuOfJavaThreads();
            }
        }
        return IntStream.range(0, jobs.length)
                .mapToObj(job -> new Cost(
                        Arrays.stream(nanos[job]).sorted().toArray()[timed / 2] / 1e3, cpuNanos[job] / 1e3 / timed))
                .toList();
    }

    /** The client's and the server's, without the compiler's. */
    private static long cpuOfJavaThreads() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getAllThreadIds())
                .map(id -> Math.max(0, threads.getThreadCpuTime(id)))
                .sum();
    }
}
