package dev.hotpart.server;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.NetUtil;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps out the web pages that a user happens to visit. A page on another site gives itself away by its Origin. A site
 * can also point its own name at this machine, so that its pages count as the server's own; then the Host gives it
 * away.
 */
final class BrowserGuard {
    /** Nobody can register a name under these. */
    private static final List<String> PRIVATE_DOMAINS =
            List.of(".localhost", ".internal", ".local", ".home.arpa", ".svc");

    private final List<String> origins;
    private final Set<String> names = new HashSet<>();
    private final boolean checksHost;
    private final boolean isLoopback;

    /** Nearly every request has the same Host as the one before it. */
    private volatile String lastGoodHost = "localhost";

    BrowserGuard(ServerOptions options) {
        this.origins = options.corsOrigins();
        // With credentials on, the Host need not be checked, since a page has no key to sign with.
        this.checksHost = options.keys().isEmpty();
        this.isLoopback = options.address().getAddress().isLoopbackAddress();
        names.add(nameIn(options.address().getHostString()));
        for (String name : options.hostNames()) {
            names.add(nameIn(name));
        }
    }

    /** Why the request is refused, or null if it is not. */
    @Nullable
    String objection(HttpCall call, boolean isOpen) {
        String host = call.header("Host");
        // Containers and clusters give a server names that it cannot know, so beyond loopback only browsers need one.
        if (checksHost && host != null && !isOwn(host) && (isLoopback || isFromBrowser(call))) {
            return "This server does not answer to the name '" + nameIn(host)
                    + "'. If that is its name, start it with --allow-host.";
        }
        String origin = call.header("Origin");
        if (origin != null) {
            boolean isOwnPage = origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host);
            return isOwnPage || isAllowed(origin)
                    ? null
                    : "Pages from '" + origin + "' may not call this server. To let them, start it with -cors.";
        }
        // Links, images and scripts carry no Origin.
        String site = call.header("Sec-Fetch-Site");
        return isOpen || site == null || site.equals("none") || site.equals("same-origin")
                ? null
                : "Other sites may not link to this address.";
    }

    static boolean isPreflight(HttpCall call) {
        return call.method().equals(HttpMethod.OPTIONS) && call.header("Origin") != null;
    }

    static Response preflight(HttpCall call) {
        return new Response(
                200,
                Map.of(
                        "Access-Control-Allow-Methods",
                        "GET, POST, PUT, DELETE",
                        "Access-Control-Allow-Headers",
                        requireNonNullElse(call.header("Access-Control-Request-Headers"), ""),
                        "Access-Control-Max-Age",
                        "600"),
                Bytes.EMPTY,
                0);
    }

    /** Lets the page that asked read the reply, if it is one of those allowed. */
    Response share(HttpCall call, Response response) {
        String origin = origins.isEmpty() ? null : call.header("Origin");
        if (origin == null || !isAllowed(origin)) {
            return response;
        }
        return Responses.withHeaders(
                response,
                Map.of(
                        "Access-Control-Allow-Origin", origins.contains("*") ? "*" : origin,
                        "Access-Control-Expose-Headers", "x-amzn-RequestId, x-amz-crc32, Date",
                        "Vary", "Origin"));
    }

    private boolean isAllowed(String origin) {
        return origins.contains("*") || origins.contains(origin);
    }

    private boolean isOwn(String host) {
        if (host.equals(lastGoodHost)) {
            return true;
        }
        String name = nameIn(host);
        boolean isOwn = names.contains(name)
                || name.equals("localhost")
                || name.startsWith("[")
                || NetUtil.isValidIpV4Address(name)
                || (!isLoopback && !name.contains("."))
                || PRIVATE_DOMAINS.stream().anyMatch(name::endsWith);
        if (isOwn) {
            lastGoodHost = host;
        }
        return isOwn;
    }

    /** A page can change some of these headers, but cannot remove them. */
    private static boolean isFromBrowser(HttpCall call) {
        return call.header("Origin") != null
                || (call.isRead()
                        && (call.header("Accept-Language") != null
                                || requireNonNullElse(call.header("User-Agent"), "")
                                        .startsWith("Mozilla/")));
    }

    private static String nameIn(String host) {
        int port = host.lastIndexOf(':');
        return (port > host.lastIndexOf(']') ? host.substring(0, port) : host).toLowerCase(Locale.ROOT);
    }
}
