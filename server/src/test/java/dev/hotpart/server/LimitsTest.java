package dev.hotpart.server;

import static dev.hotpart.server.Wire.request;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final Duration SHORT = Duration.ofMillis(100);
    private static final long ROOMY = 256 << 20;
    private static final String SMALL = request("POST /size", "hello");

    private static final String LARGE = request("POST /size", "x".repeat(400_000));

    /** More than the sockets' own buffers hold. */
    private static final byte[] HUGE = new byte[64 << 20];

    private final List<Wire> wires = new ArrayList<>();
    private final CountDownLatch slowBegan = new CountDownLatch(1);
    private final CompletableFuture<Response> slow = new CompletableFuture<>();

    @AutoClose
    Server server;

    @Test
    void refusesAConnectionPastTheLimitAndKeepsTheOthers() throws IOException {
        start(new Limits(1, ROOMY, ROOMY, LONG, LONG, LONG));
        try (Wire first = new Wire(server)) {
            first.ask(SMALL);

            Wire.Reply refusal = Wire.once(server, SMALL);

            assertThat(refusal.status()).isEqualTo(503);
            assertThat(refusal.body()).contains("ServiceUnavailable", "limit of 1 connections");
            assertThat(first.ask(SMALL).body()).contains("5");
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        while (Wire.once(server, SMALL).status() != 200) {
            assertThat(System.nanoTime()).as("the place is given back").isLessThan(deadline);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "POST /size HTTP/1.1\r\nHo"})
    void closesAConnectionThatAsksNothing(String sent) throws IOException {
        start(new Limits(10, ROOMY, ROOMY, SHORT, LONG, LONG));
        try (Wire wire = new Wire(server)) {
            wire.send(sent);

            assertThat(wire.ends()).isTrue();
        }
    }

    @Test
    void closesAConnectionWhoseBodyStallsButNotOneThatWaitsForAnAnswer() throws Exception {
        start(new Limits(10, ROOMY, ROOMY, LONG, SHORT, LONG));
        try (Wire waiting = new Wire(server);
                Wire stalled = new Wire(server)) {
            waiting.send(request("POST /slow", ""));
            slowBegan.await();
            stalled.send(SMALL.substring(0, SMALL.length() - 1));

            assertThat(stalled.ends()).isTrue();
            slow.complete(Responses.problem(200, "done"));
            assertThat(waiting.reply().status()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-Length: 16777216", "Transfer-Encoding: chunked"})
    void aHeadReservesNothingForTheBodyThatItPromises(String framing) throws IOException {
        start(new Limits(2_000, 1 << 20, ROOMY, LONG, LONG, LONG));

        open(1_000, "POST /size HTTP/1.1\r\n" + framing + "\r\n\r\n");

        assertThat(Wire.once(server, LARGE).body()).contains("400000");
    }

    @Test
    void uploadsThatOutgrowTheirMemoryTogetherAllFinish() throws IOException {
        start(new Limits(100, 100_000, ROOMY, LONG, LONG, LONG));
        String request = request("POST /size", "x".repeat(60_000));

        List<Wire> uploads = open(20, request.substring(0, 30_000));
        assertThat(Wire.once(server, SMALL).status()).isEqualTo(200);
        for (Wire upload : uploads) {
            upload.send(request.substring(30_000));
        }

        for (Wire upload : uploads) {
            assertThat(upload.reply().body()).contains("60000");
        }
    }

    @Test
    void idleUploadsAreDroppedOnceAnotherNeedsTheirMemory() throws IOException {
        start(new Limits(100, 200_000, ROOMY, LONG, LONG, Duration.ofSeconds(1)));

        List<Wire> idle = open(8, LARGE.substring(0, 40_000));
        Wire.once(server, SMALL);

        assertThat(Wire.once(server, LARGE).body()).contains("400000");
        assertThat(idle.get(0).ends()).isTrue();
    }

    @Test
    void anIdleUploadThatIsInNobodysWayIsKept() throws IOException {
        start(new Limits(100, ROOMY, ROOMY, SHORT, LONG, Duration.ofMillis(1)));
        Wire idle = open(1, LARGE.substring(0, 40_000)).get(0);

        assertThat(open(1, "").get(0).ends()).isTrue();

        assertThat(idle.ask(LARGE.substring(40_000)).body()).contains("400000");
    }

    @Test
    void aReplyThatIsNotTakenHoldsUpNoSmallCall() throws IOException {
        start(new Limits(10, ROOMY, 8 << 20, LONG, LONG, LONG));
        Wire deaf = open(1, request("GET /huge", "")).get(0);
        deaf.head();

        assertThat(Wire.once(server, SMALL).status()).isEqualTo(200);
    }

    @Test
    void aReplyThatIsNotTakenIsDroppedOnceALargeCallNeedsItsMemory() throws IOException {
        start(new Limits(10, ROOMY, 8 << 20, LONG, LONG, SHORT));
        Wire deaf = open(1, request("GET /huge", "")).get(0);
        deaf.head();

        assertThat(Wire.once(server, LARGE).body()).contains("400000");
        assertThat(deaf.socket.getInputStream().transferTo(OutputStream.nullOutputStream()))
                .isLessThan(HUGE.length / 2);
    }

    @Test
    void aLargeCallWaitsUntilAnotherHasFinishedWithTheMemory() throws Exception {
        start(new Limits(10, ROOMY, 6 << 20, LONG, LONG, LONG));
        Wire first = open(1, request("POST /slow", "x".repeat(400_000))).get(0);
        slowBegan.await();

        Wire second = open(1, LARGE).get(0);
        for (int i = 0; i < 50; i++) {
            assertThat(Wire.once(server, SMALL).status()).isEqualTo(200);
        }
        assertThat(second.hasReply()).isFalse();
        slow.complete(Responses.problem(200, "done"));

        assertThat(first.reply().status()).isEqualTo(200);
        assertThat(second.reply().status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{},", "\"1\",", "{\"N\":\"1\"},"})
    void aRequestThatWouldOutgrowTheHeapOnceParsedIsRefusedUnparsed(String element) throws IOException {
        start(new Limits(10, ROOMY, 8 << 20, LONG, LONG, LONG));
        String text = "x".repeat(1_000);

        Wire.Reply dense = Wire.once(server, request("POST /size", "{\"a\":[" + element.repeat(100_000)));
        Wire.Reply plain = Wire.once(server, request("POST /size", "{\"a\":[" + ("\"" + text + "\",").repeat(2_000)));

        assertThat(dense.status()).isEqualTo(400);
        assertThat(dense.body()).contains("ValidationException", "more than the 6 MB of memory");
        assertThat(plain.status()).isEqualTo(200);
    }

    @Test
    void answersAnyNumberOfPipelinedRequestsInOrder() throws IOException {
        start(Limits.forThisHeap());

        Wire wire = open(
                        1,
                        IntStream.range(0, 1_000)
                                .mapToObj(i -> request("POST /size", "x".repeat(i % 7)))
                                .collect(joining()))
                .get(0);

        for (int i = 0; i < 1_000; i++) {
            assertThat(wire.reply().body()).isEqualTo("{\"bytes\":" + i % 7 + "}");
        }
    }

    @Test
    void stoppingLetsARunningCallFinish() throws Exception {
        start(Limits.forThisHeap());
        try (Wire wire = new Wire(server)) {
            wire.send(request("POST /slow", ""));
            slowBegan.await();

            Thread stopping = new Thread(server::close);
            stopping.start();
            while (stopping.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            slow.complete(Responses.problem(200, "done"));

            assertThat(wire.reply().body()).contains("done");
            stopping.join();
        }
    }

    @Test
    void aRouteThatThrowsGivesA500() throws IOException {
        start(Limits.forThisHeap());
        slow.completeExceptionally(new IllegalStateException("on purpose"));

        assertThat(Wire.once(server, request("POST /slow", "")).status()).isEqualTo(500);
    }

    private List<Wire> open(int count, String sent) throws IOException {
        List<Wire> opened = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            opened.add(new Wire(server));
            opened.get(i).send(sent);
        }
        wires.addAll(opened);
        return opened;
    }

    @AfterEach
    void closeWires() throws IOException {
        for (Wire wire : wires) {
            wire.close();
        }
    }

    private void start(Limits limits) throws IOException {
        List<Route> routes = List.of(
                new PrefixRoute("/huge", call -> Response.of(200, "text/plain", HUGE)),
                new PrefixRoute("/slow", call -> {
                    slowBegan.countDown();
                    return slow.join();
                }),
                new PrefixRoute("/", call -> Responses.json(200, Output.of("bytes", call.body().length))));
        server = Server.start(routes, ServerOptions.onFreeLoopbackPort(), limits);
    }

    private record PrefixRoute(String prefix, Function<HttpCall, Response> handler) implements Route {
        @Override
        public boolean takes(HttpCall call) {
            return call.path().startsWith(prefix);
        }

        @Override
        public Response handle(HttpCall call) {
            return handler.apply(call);
        }
    }
}
