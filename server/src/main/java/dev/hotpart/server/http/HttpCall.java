package dev.hotpart.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.memory.Reservation;
import dev.hotpart.core.protocol.Request;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request copied out of Netty's buffers, so that any thread can answer it. */
public final class HttpCall implements Request {
    private final HttpMethod method;
    private final String rawPath;
    private final String path;
    private final Map<String, List<String>> query;
    private final HttpHeaders headers;
    private final byte[] body;
    private Reservation reservation = Reservation.UNLIMITED;

    /** @throws IllegalArgumentException if the URI is malformed */
    public HttpCall(HttpRequest head, byte[] body) {
        QueryStringDecoder uri = new QueryStringDecoder(head.uri());
        this.method = head.method();
        this.rawPath = uri.rawPath();
        this.path = uri.path();
        this.query = uri.parameters();
        this.headers = head.headers();
        this.body = body;
    }

    public HttpMethod method() {
        return method;
    }

    /** Decoded, and without the query. */
    @Override
    public String path() {
        return path;
    }

    /** Whether this is a GET or a HEAD. The server drops the body of the reply to a HEAD. */
    public boolean isRead() {
        return method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
    }

    @Override
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    @Override
    public @Nullable String queryParameter(String name) {
        List<String> values = query.get(name);
        return values == null ? null : values.get(0);
    }

    @Override
    public byte[] body() {
        return body;
    }

    @Override
    public Reservation reservation() {
        return reservation;
    }

    /** Called before the request is handed to a route. */
    public void reserve(Reservation memory) {
        reservation = memory;
    }

    /** The Content-Type without its parameters, or the empty string. */
    public String mediaType() {
        String type = requireNonNullElse(header("Content-Type"), "");
        int parameters = type.indexOf(';');
        return (parameters < 0 ? type : type.substring(0, parameters)).strip();
    }

    public String rawPath() {
        return rawPath;
    }

    public Map<String, List<String>> query() {
        return query;
    }

    public List<String> headers(String name) {
        return headers.getAll(name);
    }
}
