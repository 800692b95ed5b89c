package dev.hotpart.junit;

import java.net.URI;

/** A way to reach an instance over HTTP. Tests that need no URL never load Netty. */
sealed interface Endpoint extends AutoCloseable permits OwnEndpoint, PublishedEndpoint {
    URI url();

    @Override
    void close();
}
