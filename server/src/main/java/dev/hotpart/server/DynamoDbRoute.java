package dev.hotpart.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;
import io.netty.handler.codec.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/** DynamoDB and DynamoDB Streams. It takes any request, as the service does, and so comes last. */
record DynamoDbRoute(Instance instance) implements Route {
    @Override
    public boolean takes(HttpCall call) {
        return true;
    }

    @Override
    public boolean isBrief(HttpCall call) {
        return call.isRead() || instance.backend().mayBeBrief(call);
    }

    @Override
    public long usualBytes(HttpCall call) {
        return call.isRead() ? 0 : instance.dynamoDb().usualBytes(call);
    }

    @Override
    public @Nullable Response handleIfBrief(HttpCall call) {
        return isForTheApi(call) ? instance.dynamoDb().handleIfBrief(call) : handle(call);
    }

    @Override
    public boolean isOpen(HttpCall call) {
        return call.isRead();
    }

    @Override
    public Response handle(HttpCall call) {
        if (isForTheApi(call)) {
            return instance.handle(call);
        }
        if (!call.isRead()) {
            return Response.of(404, "text/plain", "<UnknownOperationException/>\n".getBytes(UTF_8));
        }
        String breakdown = instance.engine().breakdown();
        // DynamoDB's own answer, which health checks written for it look for.
        return breakdown == null
                ? Response.of(200, "text/plain", "healthy: dynamodb.us-east-1.amazonaws.com ".getBytes(UTF_8))
                : Response.of(503, "text/plain", breakdown.getBytes(UTF_8));
    }

    @Override
    public Response refuse(HttpCall call, ApiException reason) {
        return Responses.error(reason.type().httpStatus(), DynamoDb.CONTENT_TYPE, reason);
    }

    private static boolean isForTheApi(HttpCall call) {
        return call.method().equals(HttpMethod.POST) && (call.body().length == 0 || isJson(call.mediaType()));
    }

    private static boolean isJson(String mediaType) {
        return mediaType.equals(DynamoDb.CONTENT_TYPE) || mediaType.equals("application/json");
    }
}
