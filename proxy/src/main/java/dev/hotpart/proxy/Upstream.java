package dev.hotpart.proxy;

import dev.hotpart.core.protocol.Response;
import java.net.URI;
import java.util.Map;

/** The DynamoDB that a proxy forwards to. */
public interface Upstream {
    URI url();

    /**
     * Signs a request, sends it once, and returns the reply, whatever its status.
     *
     * @throws ApiException if there is no sound reply
     */
    Response send(Map<String, String> headers, byte[] body);
}
