package dev.hotpart.server;

import static dev.hotpart.server.Wire.call;
import static dev.hotpart.server.Wire.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.server.Wire.Reply;
import dev.hotpart.server.http.HttpCall;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrowserGuardTest {
    private static final String PREFLIGHT = request(
            "OPTIONS /",
            "",
            "Origin: http://app.test:3000",
            "Access-Control-Request-Method: POST",
            "Access-Control-Request-Headers: authorization,x-amz-target");

    @AutoClose
    final InstanceFixture fixture = new InstanceFixture();

    @AutoClose
    Server server;

    @ParameterizedTest
    @CsvSource({
        "localhost:8000, 200",
        "LocalHost, 200",
        "127.0.0.1:1234, 200",
        "'[::1]:8000', 200",
        "db.localhost:8000, 200",
        "host.docker.internal:8000, 200",
        "ddb.example.com:8000, 200",
        "site.example:8000, 403",
        "localhost.site.example, 403",
        "127.0.0.1.site.example, 403",
        "intranet, 403"
    })
    void onLoopbackAnswersOnlyToNamesThatNoSiteCanHave(String host, int status) throws IOException {
        start();

        assertThat(Wire.once(server, call("ListTables", "{}", "Host: " + host)).status())
                .isEqualTo(status);
        assertThat(Wire.once(server, request("GET /_hotpart/clock", "", "Host: " + host))
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, dynamodb:8000, Accept, */*, true",
        "POST, dynamodb.team.example, Accept-Language, *, true",
        "GET, dynamodb.team.example, User-Agent, Prometheus/3, true",
        "POST, dynamodb:8000, Origin, http://dynamodb:8000, true",
        "GET, 10.0.0.7:8000, User-Agent, Mozilla/5.0, true",
        "POST, site.example:8000, Origin, http://site.example:8000, false",
        "GET, site.example:8000, User-Agent, Mozilla/5.0, false",
        "GET, site.example:8000, Accept-Language, en, false"
    })
    void beyondLoopbackOnlyBrowsersNeedAKnownName(
            String method, String host, String header, String value, boolean passes) {
        BrowserGuard guard =
                new BrowserGuard(new ServerOptions(new InetSocketAddress(0), List.of(), List.of(), List.of(), null));
        HttpRequest head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.valueOf(method), "/");
        head.headers().add("Host", host).add(header, value);

        assertThat(guard.objection(new HttpCall(head, new byte[0]), false) == null)
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Origin: https://site.example",
                "Origin: http://localhost:3000",
                "Origin: null",
                "Sec-Fetch-Site: cross-site"
            })
    void anotherPageChangesNothing(String header) throws IOException {
        start();

        Reply reply = Wire.once(
                server, request("POST /_hotpart/clock", "{\"advanceMillis\":1}", "Content-Type: text/plain", header));

        assertThat(reply.status()).isEqualTo(403);
        assertThat(fixture.instance().now()).isEqualTo(EngineFixture.START);
    }

    @Test
    void itsOwnPagesMayCallAndNoCorsHeaderIsSentUnasked() throws IOException {
        start();

        List<Reply> replies = List.of(
                Wire.once(server, call("ListTables", "{}", "Origin: http://localhost:8000")),
                Wire.once(server, PREFLIGHT));

        assertThat(replies).extracting(Reply::status).containsExactly(200, 403);
        assertThat(replies)
                .flatExtracting(reply -> reply.headers().keySet())
                .noneMatch(name -> name.startsWith("Access-Control"));
    }

    @ParameterizedTest
    @CsvSource({"http://app.test:3000, 403", "*, 200"})
    void pagesThatAreAllowedMayCallAndRead(String allowed, int statusForOthers) throws IOException {
        start(allowed);

        assertThat(Wire.once(server, PREFLIGHT).headers())
                .containsEntry("Access-Control-Allow-Origin", allowed)
                .containsEntry("Access-Control-Allow-Headers", "authorization,x-amz-target");
        assertThat(Wire.once(server, call("MakeTea", "{}", "Origin: http://app.test:3000"))
                        .headers())
                .containsEntry("Access-Control-Allow-Origin", allowed)
                .containsEntry("Access-Control-Expose-Headers", "x-amzn-RequestId, x-amz-crc32, Date");
        assertThat(Wire.once(server, call("ListTables", "{}", "Origin: http://site.example"))
                        .status())
                .isEqualTo(statusForOthers);
    }

    private void start(String... origins) throws IOException {
        server = Server.start(
                fixture.instance(),
                new ServerOptions(
                        ServerOptions.onFreeLoopbackPort().address(),
                        List.of(origins),
                        List.of("DDB.example.com"),
                        List.of(),
                        null));
    }
}
