package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.hotpart.formats.item.ItemFormat;
import dev.hotpart.runtime.transfer.Endpoint;
import dev.hotpart.runtime.transfer.Exporter;
import dev.hotpart.runtime.transfer.WallClock;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignedTransportTest implements WallClock {
    @Override
    public long nanos() {
        return 0;
    }

    @Override
    public void sleep(long nanos) {}

    /** The second reply is always a refusal that cannot pass, so the number of calls shows whether the first could. */
    @ParameterizedTest
    @CsvSource({"500, InternalFailure, 2", "503, ServiceUnavailableException, 2", "501, InternalFailure, 1"})
    void aFaultIsRetriedByItsStatusWhateverItsName(int status, String type, int expectedCalls) throws IOException {
        AtomicInteger calls = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                boolean isFirst = calls.incrementAndGet() == 1;
                byte[] body = ("{\"__type\":\"com.amazon.coral.service#" + (isFirst ? type : "AccessDeniedException")
                                + "\",\"message\":\"No.\"}")
                        .getBytes(UTF_8);
                exchange.sendResponseHeaders(isFirst ? status : 400, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        try (SignedTransport transport = new SignedTransport(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "us-east-1")) {
            assertThatThrownBy(() -> new Exporter(new Endpoint(transport, this), "Orders", 1, note -> {})
                            .write(ItemFormat.DYNAMODB_JSON, OutputStream.nullOutputStream()))
                    .hasMessage("No.");
            assertThat(calls).hasValue(expectedCalls);
        } finally {
            server.stop(0);
        }
    }
}
