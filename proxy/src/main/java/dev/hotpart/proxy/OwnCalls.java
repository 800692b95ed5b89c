package dev.hotpart.proxy;

import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import java.util.Map;

/**
 * The calls that the proxy makes for itself. Their header tells an upstream Hotpart not to count them as the
 * application's.
 */
final class OwnCalls {
    private OwnCalls() {}

    static Response send(Upstream upstream, String operation, Output request) {
        return upstream.send(
                Map.of(
                        "X-Amz-Target",
                        DynamoDb.TARGET_PREFIX + operation,
                        "Content-Type",
                        DynamoDb.CONTENT_TYPE,
                        "x-hotpart-workbench",
                        "proxy"),
                request.toJson());
    }
}
