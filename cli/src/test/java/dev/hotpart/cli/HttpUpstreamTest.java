package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.hotpart.cli.demo.Demo;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.proxy.ProxySettings;
import dev.hotpart.proxy.Upstream;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.AccessKey;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpUpstreamTest {
    private static final Map<String, String> HEADERS =
            Map.of("X-Amz-Target", "DynamoDB_20120810.ListTables", "Content-Type", DynamoDb.CONTENT_TYPE);
    private static final byte[] BODY = "{}".getBytes(UTF_8);

    @BeforeAll
    static void giveCredentials() {
        System.setProperty("aws.accessKeyId", "proxy");
        System.setProperty("aws.secretAccessKey", "right");
    }

    @AfterAll
    static void takeThemBack() {
        System.clearProperty("aws.accessKeyId");
        System.clearProperty("aws.secretAccessKey");
    }

    @ParameterizedTest
    @CsvSource({"right, 200", "wrong, 400"})
    void signsEachCall(String secret, int status) throws IOException {
        try (Instance instance = Instance.builder().build();
                Server server = Server.start(
                        instance,
                        ServerOptions.onFreeLoopbackPort().withKeys(List.of(new AccessKey("proxy", secret, null))))) {
            assertThat(new HttpUpstream(server.endpoint(), "us-east-1")
                            .send(HEADERS, BODY)
                            .status())
                    .isEqualTo(status);
        }
    }

    @Test
    void neverRepeatsACallAndPassesOnNoDamagedReply() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                if (calls.incrementAndGet() == 1) {
                    exchange.getResponseHeaders().add(Response.CHECKSUM, "1");
                    exchange.sendResponseHeaders(200, BODY.length);
                    exchange.getResponseBody().write(BODY);
                }
            }
        });
        server.start();
        try {
            HttpUpstream upstream = new HttpUpstream(
                    URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "us-east-1");

            assertThatThrownBy(() -> upstream.send(HEADERS, BODY)).hasMessageContaining("checksum");
            assertThatThrownBy(() -> upstream.send(HEADERS, BODY)).hasMessageContaining("no reply");
            assertThat(calls).hasValue(2);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void saysInWordsThatTheUpstreamIsDown() throws IOException {
        URI stopped;
        try (Instance instance = Instance.builder().build();
                Server server = Server.start(instance, ServerOptions.onFreeLoopbackPort())) {
            stopped = server.endpoint();
        }

        assertThatThrownBy(() -> new HttpUpstream(stopped, "us-east-1").send(HEADERS, BODY))
                .hasMessageContaining(stopped + ": it could not connect. Check --upstream")
                .hasMessageNotContaining("Exception");
    }

    @Test
    void theDemoHasTheSameFindingsThroughTheProxy() throws IOException {
        Instant start = Instant.now();
        try (Instance origin = Instance.builder()
                        .mode(Mode.PRODUCTION)
                        .manualClock(start)
                        .seed(1)
                        .build();
                Server signed = Server.start(
                        origin,
                        ServerOptions.onFreeLoopbackPort().withKeys(List.of(new AccessKey("proxy", "right", null))))) {
            InStep link = new InStep(new HttpUpstream(signed.endpoint(), "us-east-1"), origin, new AtomicReference<>());
            try (Instance proxy = Instance.builder()
                            .manualClock(start)
                            .proxy(new ProxySettings(link, true, 0))
                            .build();
                    Server server = Server.start(proxy, ServerOptions.onFreeLoopbackPort())) {
                link.proxy().set(proxy);

                new Demo(proxy, new PrintWriter(new StringWriter()), false).run(server.endpoint());

                assertThat(findings(proxy)).hasSizeGreaterThan(5).containsExactlyInAnyOrderElementsOf(findings(origin));
            }
        }
    }

    /** Without those that need old items. A proxy cannot count the throttles inside a batch that succeeded. */
    private static List<String> findings(Instance instance) {
        return instance.report(Ending.FINISHED).findings().stream()
                .filter(finding -> !Set.of("lost-update", "blind-overwrite", "item-size-creep")
                        .contains(finding.rule()))
                .map(finding -> finding.severity() + " " + finding.rule() + " " + finding.subject()
                        + (finding.rule().equals("throttled") ? "" : " x" + finding.count()))
                .toList();
    }

    /** Brings the upstream's manual clock up to the proxy's before each call. */
    private record InStep(Upstream link, Instance origin, AtomicReference<Instance> proxy) implements Upstream {
        @Override
        public URI url() {
            return link.url();
        }

        @Override
        public Response send(Map<String, String> headers, byte[] body) {
            origin.advanceClock(Duration.between(origin.now(), proxy.get().now()));
            return link.send(headers, body);
        }
    }
}
