package dev.hotpart.server;

import static dev.hotpart.server.Wire.call;
import static dev.hotpart.server.Wire.request;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.server.Wire.Reply;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ServerTest {
    private static final String GET =
            call("GetItem", "{\"TableName\":\"Things\",\"Key\":{\"pk\":{\"S\":\"a\"},\"sk\":{\"S\":\"b\"}}}");
    private static final String LIST = call("ListTables", "{}");

    @AutoClose
    final InstanceFixture fixture = new InstanceFixture();

    @AutoClose
    Server server;

    @AutoClose
    Wire wire;

    @BeforeEach
    void start() throws IOException {
        fixture.create(table());
        server = Server.start(fixture.instance(), ServerOptions.onFreeLoopbackPort());
        wire = new Wire(server);
    }

    @Test
    void repliesAndErrorsCarryAFreshRequestIdAndAChecksum() throws IOException {
        List<Reply> replies = List.of(wire.ask(LIST), wire.ask(call("DescribeTable", "{\"TableName\":\"Absent\"}")));

        assertThat(replies).extracting(Reply::status).containsExactly(200, 400);
        assertThat(replies)
                .extracting(reply -> reply.headers().get("x-amzn-RequestId"))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[A-Z0-9]{52}"));
        for (Reply reply : replies) {
            CRC32 checksum = new CRC32();
            checksum.update(reply.body().getBytes(UTF_8));
            assertThat(reply.headers())
                    .containsEntry("x-amz-crc32", Long.toString(checksum.getValue()))
                    .containsEntry("Content-Type", "application/x-amz-json-1.0");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DescribeTable | {\"TableName\":\"Absent\"} | com.amazonaws.dynamodb.v20120810#ResourceNotFoundException",
                "DescribeTable | {\"TableName\":\"a\"} | com.amazon.coral.validate#ValidationException",
                "DescribeTable | {\"TableName\": | com.amazon.coral.service#SerializationException",
                "MakeTea | {} | com.amazon.coral.service#UnknownOperationException"
            })
    void errorsNameTheirTypeAsDynamoDbDoes(String operation, String body, String type) throws IOException {
        Reply reply = wire.ask(call(operation, body));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body()).startsWith("{\"__type\":\"" + type + "\"");
    }

    @Test
    void answersHealthChecksAndKeepsTheConnectionAfterAHead() throws IOException {
        wire.send(request("HEAD /_hotpart/health", ""));

        assertThat(wire.head().status()).isEqualTo(200);
        assertThat(wire.ask(request("GET /_hotpart/health", "")).body()).isEqualTo("{\"status\":\"ready\"}");
        assertThat(wire.ask(request("GET /", "")).body()).startsWith("healthy: dynamodb.");
        assertThat(wire.ask(request("PUT /", "")).status()).isEqualTo(404);
    }

    @Test
    void takesSixteenMegabytesAndRefusesAByteMoreWhileItIsStillBeingSent() throws IOException {
        String padding = " ".repeat(Limits.BODY_BYTES - 2);

        assertThat(wire.ask(call("ListTables", "{}" + padding)).status()).isEqualTo(200);
        Reply refusal = wire.ask(call("ListTables", "{} " + padding));
        assertThat(refusal.status()).isEqualTo(413);
        assertThat(refusal.body()).contains("at most 16 MB");
        assertThat(wire.ends()).isTrue();
    }

    @Test
    void asksForABodyOnlyIfItIsSmallEnough() throws IOException {
        String request = call("ListTables", "{}", "Expect: 100-continue");
        String head = request.substring(0, request.length() - 2);

        assertThat(wire.ask(head).status()).isEqualTo(100);
        assertThat(wire.ask("{}").status()).isEqualTo(200);
        assertThat(wire.ask(head.replace("Length: 2", "Length: 99999999999")).status())
                .isEqualTo(413);
    }

    @Test
    void joinsChunksUpToTheLimit() throws IOException {
        String head = call("ListTables", "").replace("Content-Length: 0", "Transfer-Encoding: chunked");

        assertThat(wire.ask(head + "1\r\n{\r\n1\r\n}\r\n0\r\n\r\n").body()).contains("Things");
        assertThat(wire.ask(head + ("100000\r\n" + " ".repeat(1 << 20) + "\r\n").repeat(17))
                        .status())
                .isEqualTo(413);
    }

    static Stream<String> malformed() {
        return Stream.of(
                "not HTTP at all\r\n\r\n",
                "GET /%zz HTTP/1.1\r\n\r\n",
                "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
                "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n",
                "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n",
                request("GET /", "", "Cookie: " + "a".repeat(Limits.HEAD_BYTES)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("malformed")
    void refusesMalformedHttpAndCloses(String bytes) throws IOException {
        assertThat(wire.ask(bytes).status()).isEqualTo(400);
        assertThat(wire.ends()).isTrue();
        assertThat(Wire.once(server, LIST).status()).isEqualTo(200);
    }

    @Test
    void answersPipelinedRequestsInOrderWhereverEachRuns() throws IOException {
        script("{\"operation\":\"GetItem\",\"latencyMillis\":20}");

        wire.send((GET + LIST).repeat(60));

        for (int i = 0; i < 60; i++) {
            assertThat(wire.reply().body()).isEqualTo("{}");
            assertThat(wire.reply().body()).contains("TableNames");
        }
    }

    @Test
    void closesAfterTheReplyWhenAskedTo() throws IOException {
        assertThat(wire.ask(call("ListTables", "{}", "Connection: keep-alive").replace("HTTP/1.1", "HTTP/1.0"))
                        .headers())
                .containsEntry("Connection", "keep-alive");
        assertThat(wire.ask(call("ListTables", "{}", "Connection: close")).headers())
                .containsEntry("Connection", "close");
        assertThat(wire.ends()).isTrue();
    }

    @Test
    void movesTheClock() throws IOException {
        Instant before = fixture.instance().now();

        assertThat(wire.ask(request("POST /_hotpart/clock", "{\"advanceMillis\":60000}"))
                        .body())
                .contains(before.plusSeconds(60).toString());
        assertThat(wire.ask(request("POST /_hotpart/clock", "{\"advanceMillis\":-1}"))
                        .status())
                .isEqualTo(400);
        assertThat(wire.ask(request("DELETE /_hotpart/clock", "")).status()).isEqualTo(405);
        assertThat(wire.ask(request("GET /_hotpart/sundial", "")).status()).isEqualTo(404);
        assertThat(fixture.instance().now()).isEqualTo(before.plusSeconds(60));
    }

    @Test
    void failsTheCallThatAFaultNames() throws IOException {
        script("{\"operation\":\"GetItem\",\"nth\":2,\"error\":\"InternalServerError\"}");

        assertThat(wire.ask(request("GET /_hotpart/faults", "")).body()).contains("\"nth\":2");
        assertThat(List.of(wire.ask(GET), wire.ask(LIST), wire.ask(GET), wire.ask(GET)))
                .extracting(Reply::status)
                .containsExactly(200, 200, 500, 200);
    }

    @Test
    void scriptedLatencyHoldsUpOnlyItsOwnConnection() throws Exception {
        script("{\"operation\":\"GetItem\",\"latencyMillis\":600000}");
        CountDownLatch ran = new CountDownLatch(1);
        fixture.instance().addListener(call -> ran.countDown());

        wire.send(GET);
        ran.await();

        for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
            assertThat(Wire.once(server, GET).status()).isEqualTo(200);
        }
        assertThat(wire.hasReply()).isFalse();
    }

    @Test
    void switchesToAnotherInstanceOnAnOpenConnection() throws IOException {
        assertThat(wire.ask(LIST).body()).contains("Things");
        try (Instance other = Instance.builder().build()) {
            server.switchTo(other);

            assertThat(wire.ask(LIST).body()).isEqualTo("{\"TableNames\":[]}");
        }
    }

    private void script(String fault) throws IOException {
        assertThat(wire.ask(request("POST /_hotpart/faults", fault)).status()).isEqualTo(200);
    }
}
