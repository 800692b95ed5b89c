package dev.hotpart.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How long it takes to open and end a sandbox over HTTP, and what the server keeps of a thousand: {@code SandboxCost
 * [ITEMS...]}. The server has only the quick compiler, as it does under the packages.
 */
public final class SandboxCost {
    private static final int TESTS = 1_000;
    private static final Pattern ID = Pattern.compile("\"id\":\"([^\"]+)\"");
    private static final Pattern USED_KB = Pattern.compile("total \\d+K, used (\\d+)K");
    private static final String CREATE_TABLE = """
            {"TableName":"Orders","BillingMode":"PAY_PER_REQUEST","StreamSpecification":{"StreamEnabled":true,"StreamViewType":"NEW_IMAGE"},
            "KeySchema":[{"AttributeName":"pk","KeyType":"HASH"},{"AttributeName":"sk","KeyType":"RANGE"}],
            "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},{"AttributeName":"sk","AttributeType":"S"},{"AttributeName":"team","AttributeType":"S"}],
            "LocalSecondaryIndexes":[{"IndexName":"Local","KeySchema":[{"AttributeName":"pk","KeyType":"HASH"},{"AttributeName":"team","KeyType":"RANGE"}],"Projection":{"ProjectionType":"KEYS_ONLY"}}],
            "GlobalSecondaryIndexes":[{"IndexName":"ByTeam","KeySchema":[{"AttributeName":"team","KeyType":"HASH"}],"Projection":{"ProjectionType":"ALL"}}]}""";

    private SandboxCost() {}

    public static void main(String[] arguments) throws IOException {
        for (String items : arguments.length == 0 ? new String[] {"10", "100000"} : arguments) {
            try (ServerProcess server = new ServerProcess("-XX:TieredStopAtLevel=1")) {
                fill(server, Integer.parseInt(items));
                long before = heapKilobytes(server);
                double first = median(test -> timeOneTest(server, test));
                double megabytes = (double) (heapKilobytes(server) - before) / 1_024;
                System.out.printf(
                        Locale.ROOT,
                        "%s items: the median to open and end is %.2f ms over the first %,d tests, which leave %.1f MB, and %.2f ms over the next. Two calls that do nothing take %.2f ms.%n",
                        items,
                        first,
                        TESTS,
                        megabytes,
                        median(test -> timeOneTest(server, test)),
                        median(test -> timeTwoIdleCalls(server)));
            }
        }
    }

    private static double median(IntToDoubleFunction millis) {
        return IntStream.range(0, TESTS).mapToDouble(millis).sorted().toArray()[TESTS / 2];
    }

    private static double timeTwoIdleCalls(ServerProcess server) {
        long start = System.nanoTime();
        server.post("/_hotpart/clock", "", "{\"advanceMillis\":0}");
        server.send("DELETE", "/_hotpart/faults", "", "");
        return (double) (System.nanoTime() - start) / 1e6;
    }

    private static void fill(ServerProcess server, int items) {
        server.call("CreateTable", CREATE_TABLE);
        for (int first = 0; first < items; first += 25) {
            server.call(
                    "BatchWriteItem",
                    IntStream.range(first, Math.min(items, first + 25))
                            .mapToObj(order -> "{\"PutRequest\":{\"Item\":" + item(order) + "}}")
                            .collect(joining(",", "{\"RequestItems\":{\"Orders\":[", "]}}")));
        }
        // The calls that filled it would otherwise give way to the tests' in the workbench's log, and hide their
        // weight.
        server.post("/_hotpart/reset", "", "{}");
    }

    /** The test's own call is not timed. */
    private static double timeOneTest(ServerProcess server, int test) {
        long start = System.nanoTime();
        String opened = server.post("/_hotpart/sandboxes", "", "{\"accessKey\":\"key\",\"name\":\"test " + test + "\"}")
                .body();
        long opening = System.nanoTime() - start;
        server.call("PutItem", "{\"TableName\":\"Orders\",\"Item\":" + item(-test) + "}");
        String id = ID.matcher(opened).results().findFirst().orElseThrow().group(1);
        start = System.nanoTime();
        ServerProcess.Reply ended = server.send("DELETE", "/_hotpart/sandboxes/" + id, "", "");
        if (ended.status() != 200) {
            throw new IllegalStateException(ended.body());
        }
        return (double) (opening + System.nanoTime() - start) / 1e6;
    }

    private static String item(int order) {
        return "{\"pk\":{\"S\":\"ORDER#" + order + "\"},\"sk\":{\"S\":\"A\"},\"team\":{\"S\":\"TEAM#" + order / 8
                + "\"}}";
    }

    private static long heapKilobytes(ServerProcess server) throws IOException {
        // The serial collector leaves some garbage in place, but for every fourth collection.
        for (int i = 0; i < 4; i++) {
            jcmd(server, "GC.run");
        }
        return USED_KB.matcher(jcmd(server, "GC.heap_info"))
                .results()
                .mapToLong(used -> Long.parseLong(used.group(1)))
                .sum();
    }

    private static String jcmd(ServerProcess server, String command) throws IOException {
        Process jcmd = new ProcessBuilder("jcmd", Long.toString(server.process().pid()), command).start();
        return new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    }
}
