package dev.hotpart.junit;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that is not Hotpart. It answers every call with nothing. */
final class OtherServer implements AutoCloseable {
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    private final List<List<String>> headerNames = new CopyOnWriteArrayList<>();

    OtherServer() throws IOException {
        server.createContext("/", exchange -> {
            headerNames.add(exchange.getRequestHeaders().keySet().stream()
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .toList());
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    List<List<String>> headerNames() {
        return headerNames;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
