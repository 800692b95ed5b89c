package dev.hotpart.services.api;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The parts of a reply that the protocols share. */
final class ServiceResponses {
    private ServiceResponses() {}

    static String newRequestId() {
        return UUID.randomUUID().toString();
    }

    static Response of(int status, String requestId, Map<String, String> headers, byte[] body) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(Response.REQUEST_ID, requestId);
        return new Response(status, all, Bytes.wrap(body), 0);
    }

    /** CloudWatch's newer protocols also give the code that callers knew from the Query protocol. */
    static Response cloudWatchError(
            ServiceError error, Map<String, String> headers, Function<Output, byte[]> encoding) {
        Map<String, String> all = new HashMap<>(headers);
        all.put("x-amzn-query-error", error.queryCode() + ";" + error.fault());
        Output body =
                Output.of("__type", "com.amazonaws.cloudwatch#" + error.shape()).put("message", error.getMessage());
        return of(error.status(), newRequestId(), all, encoding.apply(body));
    }
}
