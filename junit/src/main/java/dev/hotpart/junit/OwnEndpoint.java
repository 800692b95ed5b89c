package dev.hotpart.junit;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;

/** A server on a free loopback port, for one instance. */
record OwnEndpoint(Server server) implements Endpoint {
    static OwnEndpoint start(Hotpart hotpart) {
        try {
            return new OwnEndpoint(Server.start(hotpart, ServerOptions.onFreeLoopbackPort()));
        } catch (IOException e) {
            throw new UncheckedIOException("Hotpart cannot listen on a loopback port", e);
        }
    }

    @Override
    public URI url() {
        return server.endpoint();
    }

    @Override
    public void close() {
        server.close();
    }
}
