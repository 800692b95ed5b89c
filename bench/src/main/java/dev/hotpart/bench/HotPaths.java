package dev.hotpart.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.runtime.Instance;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A call from its bytes to those of its reply, with no socket, under JMH. The arguments are JMH's, such as {@code -prof
 * gc}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 10, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseSerialGC", "-Xmn32m"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class HotPaths {
    private static final int ITEMS = 10_000;
    private static final Map<String, String> BODIES = Map.of(
            "PutItem",
                    "{'TableName':'orders','Item':{@key,'n':{'N':'0'},'tags':{'SS':['a','b']},'body':{'S':'"
                            + "x".repeat(950) + "'}}}",
            "GetItem", "{'TableName':'orders','Key':{@key}}",
            "UpdateItem",
                    "{'TableName':'orders','Key':{@key},'UpdateExpression':'SET n = n + :one','ConditionExpression':'attribute_exists(pk)','ExpressionAttributeValues':{':one':{'N':'1'}}}",
            "Query",
                    "{'TableName':'orders','KeyConditionExpression':'pk = :p','ExpressionAttributeValues':{':p':@partition}}");

    @Param({"PutItem", "GetItem", "UpdateItem", "Query"})
    public String operation;

    @Param({"true", "false"})
    public boolean watched;

    private Instance instance;
    private List<Request> requests;
    private int next;

    public static void main(String[] arguments) throws IOException {
        org.openjdk.jmh.Main.main(arguments);
    }

    @Setup
    public void fill() {
        instance = (watched ? Instance.builder() : Instance.builder().unwatched()).build();
        answer(Raw.of("CreateTable", """
                {'TableName':'orders','BillingMode':'PAY_PER_REQUEST',
                 'AttributeDefinitions':[{'AttributeName':'pk','AttributeType':'S'},{'AttributeName':'sk','AttributeType':'N'}],
                 'KeySchema':[{'AttributeName':'pk','KeyType':'HASH'},{'AttributeName':'sk','KeyType':'RANGE'}]}"""));
        requestsFor("PutItem").forEach(this::answer);
        requests = requestsFor(operation);
    }

    @Benchmark
    public Response call() {
        // A stride that shares no factor with the count visits every item, out of order.
        next = (next + 7_919) % ITEMS;
        return answer(requests.get(next));
    }

    private Response answer(Request request) {
        Response response = instance.handle(request);
        if (response.status() != 200) {
            throw new IllegalStateException(new String(response.body().array(), UTF_8));
        }
        return response;
    }

    private static List<Request> requestsFor(String operation) {
        return IntStream.range(0, ITEMS)
                .mapToObj(i -> Raw.of(
                        operation,
                        requireNonNull(BODIES.get(operation))
                                .replace("@key", "'pk':@partition,'sk':{'N':'" + i % 25 + "'}")
                                .replace("@partition", "{'S':'user#" + i / 25 + "'}")))
                .toList();
    }

    private record Raw(Map<String, String> headers, Bytes json) implements Request {
        static Request of(String operation, String json) {
            return new Raw(
                    Map.of(
                            "X-Amz-Target", "DynamoDB_20120810." + operation,
                            "X-Amz-Date", "20260101T000000Z",
                            "Authorization",
                                    "AWS4-HMAC-SHA256 Credential=bench/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0"),
                    Bytes.utf8(json.replace('\'', '"')));
        }

        @Override
        public @Nullable String header(String name) {
            return headers.get(name);
        }

        @Override
        public @Nullable String queryParameter(String name) {
            return null;
        }

        @Override
        public byte[] body() {
            return json.array();
        }
    }
}
