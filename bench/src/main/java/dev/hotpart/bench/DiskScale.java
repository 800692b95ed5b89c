package dev.hotpart.bench;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Loads items of 1 KB into {@code serve --data} under a 512 MB heap, and measures Get and Query at a tenth of the items
 * and at all of them. Its one argument is their number, 5,000,000 unless given, for which it needs 6 GB of disk.
 */
public final class DiskScale {
    private static final int PER_PARTITION = 25;
    private static final int CLIENTS = 16;
    private static final int GETS = 150_000;
    private static final int QUERIES = 40_000;
    private static final int PUTS = 20_000;

    private final ServerProcess server;

    private DiskScale(ServerProcess server) {
        this.server = server;
    }

    public static void main(String[] arguments) throws IOException {
        int items = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5_000_000;
        System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
        Path folder = Files.createTempDirectory("hotpart-disk-scale");
        try (ServerProcess server = new ServerProcess("-Xmx512m", "--data", folder.toString())) {
            new DiskScale(server).run(items / PER_PARTITION);
            System.out.printf(
                    "On disk: %,d MB%n",
                    files(folder).stream().mapToLong(File::length).sum() >> 20);
        } finally {

            files(folder).forEach(File::delete);
        }
    }

    private void run(int partitions) throws IOException {
        call("CreateTable", """
                {"TableName":"Things","BillingMode":"PAY_PER_REQUEST",
                 "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},{"AttributeName":"sk","AttributeType":"S"}],
                 "KeySchema":[{"AttributeName":"pk","KeyType":"HASH"},{"AttributeName":"sk","KeyType":"RANGE"}]}""", "ACTIVE");
        load(0, partitions / 10);
        read("warming up", partitions / 10);
        read("measured", partitions / 10);
        load(partitions / 10, partitions);
        read("warming up", partitions);
        read("measured", partitions);
        IntConsumer put =
                i -> call("PutItem", "{\"TableName\":\"Things\",\"Item\":" + item(random(partitions), 0) + "}", "{}");
        measure("Put, warming up", 3 * PUTS, CLIENTS, put);
        measure("Put, 1 writer", PUTS, 1, put);
        measure("Put, " + CLIENTS + " writers", 3 * PUTS, CLIENTS, put);
        Path status = Path.of("/proc/" + server.process().pid() + "/status");
        if (Files.exists(status)) {
            Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> System.out.println(line.replaceFirst(".*:\\s*", "Peak memory: ")));
        }
    }

    private void load(int fromPartition, int toPartition) {
        measure(
                "Batch of 25, up to %,d items".formatted(toPartition * PER_PARTITION),
                toPartition - fromPartition,
                CLIENTS,
                i -> call(
                        "BatchWriteItem",
                        IntStream.range(0, PER_PARTITION)
                                .mapToObj(sort -> "{\"PutRequest\":{\"Item\":" + item(fromPartition + i, sort) + "}}")
                                .collect(joining(",", "{\"RequestItems\":{\"Things\":[", "]}}")),
                        "\"UnprocessedItems\":{}"));
    }

    private void read(String stage, int partitions) {
        String at = " at %,d items, %s".formatted(partitions * PER_PARTITION, stage);
        measure("Get" + at, GETS, CLIENTS, i -> {
            String key = key(random(partitions), random(PER_PARTITION));
            call("GetItem", "{\"TableName\":\"Things\",\"Key\":{" + key + "}}", key);
        });
        measure(
                "Query of 25" + at,
                QUERIES,
                CLIENTS,
                i -> call(
                        "Query",
                        "{\"TableName\":\"Things\",\"KeyConditionExpression\":\"pk = :p\",\"ExpressionAttributeValues\":{\":p\":{\"S\":\"user#"
                                + random(partitions) + "\"}}}",
                        "\"Count\":" + PER_PARTITION));
    }

    /** The server's CPU time includes its compactions. */
    private void measure(String name, int calls, int clients, IntConsumer call) {
        AtomicInteger next = new AtomicInteger();
        Duration cpuBefore = cpu();
        long start = System.nanoTime();
        Runnable client = () -> IntStream.generate(next::getAndIncrement)
                .takeWhile(i -> i < calls)
                .forEach(call);
        Stream.generate(() -> CompletableFuture.runAsync(client, task -> new Thread(task).start()))
                .limit(clients)
                .toList()
                .forEach(CompletableFuture::join);
        System.out.printf(
                "%-50s %,8.0f a second %,8.0f us of server CPU each%n",
                name,
                calls * 1e9 / (System.nanoTime() - start),
                cpu().minus(cpuBefore).toNanos() / 1e3 / calls);
    }

    private Duration cpu() {
        return server.process().info().totalCpuDuration().orElseThrow();
    }

    private void call(String operation, String body, String expected) {
        String reply = server.call(operation, body);
        if (!reply.contains(expected)) {
            throw new IllegalStateException(operation + " answered " + reply);
        }
    }

    /** Random text, which LZ4 cannot shrink. */
    private static String item(int partition, int sort) {
        byte[] noise = new byte[744];
        ThreadLocalRandom.current().nextBytes(noise);
        return "{" + key(partition, sort) + ",\"body\":{\"S\":\""
                + Base64.getEncoder().encodeToString(noise) + "\"}}";
    }

    private static String key(int partition, int sort) {
        return "\"pk\":{\"S\":\"user#" + partition + "\"},\"sk\":{\"S\":\"order#" + sort + "\"}";
    }

    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    /** Each folder comes after what it holds. */
    private static List<File> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).map(Path::toFile).toList();
        }
    }
}
