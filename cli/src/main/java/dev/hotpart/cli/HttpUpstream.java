package dev.hotpart.cli;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.proxy.Upstream;
import dev.hotpart.runtime.transfer.Refusal;
import dev.hotpart.server.http.Responses;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A proxy's link to DynamoDB. The JDK's client never repeats a POST, as HttpURLConnection does on a stale connection.
 */
final class HttpUpstream implements Upstream {
    /** The client sets these itself, to what was signed. */
    private static final Set<String> RESTRICTED = Set.of("host", "content-length");

    private final URI url;
    private final URI streams;
    private final Signing signing;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(RemoteCalls.CONNECT_LIMIT)
            .build();

    HttpUpstream(URI url, @Nullable String region) {
        this.url = url;
        this.streams = AwsHost.streamsOf(url);
        this.signing = new Signing(url, region);
    }

    @Override
    public URI url() {
        return url;
    }

    @Override
    public Response send(Map<String, String> headers, byte[] body) {
        URI target = headers.getOrDefault("X-Amz-Target", "").startsWith("DynamoDBStreams") ? streams : url;
        HttpRequest.Builder request = HttpRequest.newBuilder(target)
                .timeout(RemoteCalls.REPLY_LIMIT)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        try {
            signing.sign(target, headers, body).forEachHeader((name, values) -> {
                if (!RESTRICTED.contains(name.toLowerCase(Locale.ROOT))) {
                    values.forEach(value -> request.header(name, value));
                }
            });
            return checked(http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
        } catch (Refusal noCredentials) {
            throw new ApiException(ErrorType.ACCESS_DENIED, noCredentials.getMessage());
        } catch (IOException e) {
            throw new ApiException(
                    ErrorType.SERVICE_UNAVAILABLE, "The proxy got no reply from " + target + ": " + reasonFor(e) + ".");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(ErrorType.SERVICE_UNAVAILABLE, "The proxy is stopping.");
        }
    }

    /** The JDK's client gives no message when it cannot connect. */
    private static String reasonFor(IOException failure) {
        if (failure instanceof ConnectException) {
            return "it could not connect. Check --upstream, and that the server there is running";
        }
        return Objects.requireNonNullElse(failure.getMessage(), "the connection failed");
    }

    /** The proxy gives each reply a new checksum, so a damaged one must be caught here or the client never would. */
    private Response checked(HttpResponse<byte[]> reply) {
        if (RemoteCalls.isDamaged(reply.body(), reply.headers().firstValue(Response.CHECKSUM))) {
            throw new ApiException(ErrorType.INTERNAL_SERVER_ERROR, RemoteCalls.damageMessage(url));
        }
        Response response = Response.of(
                reply.statusCode(),
                reply.headers().firstValue("Content-Type").orElse(DynamoDb.CONTENT_TYPE),
                reply.body());
        return reply.headers()
                .firstValue(Response.REQUEST_ID)
                .map(id -> Responses.withHeaders(response, Map.of(Response.REQUEST_ID, id)))
                .orElse(response);
    }
}
