package dev.hotpart.server;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param corsOrigins the origins of web pages that may call, or {@code *}; none if empty
 * @param hostNames names that the server goes by, besides those that no web site can have
 * @param keys those that may call; anyone may if empty
 * @param loadToken what a client must give to load files; none can if null
 */
public record ServerOptions(
        InetSocketAddress address,
        List<String> corsOrigins,
        List<String> hostNames,
        List<AccessKey> keys,
        @Nullable Tls tls,
        @Nullable String loadToken) {
    public ServerOptions(
            InetSocketAddress address,
            List<String> corsOrigins,
            List<String> hostNames,
            List<AccessKey> keys,
            @Nullable Tls tls) {
        this(address, corsOrigins, hostNames, keys, tls, null);
    }

    public static ServerOptions onFreeLoopbackPort() {
        return new ServerOptions(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), List.of(), List.of(), List.of(), null);
    }

    public ServerOptions withKeys(List<AccessKey> others) {
        return new ServerOptions(address, corsOrigins, hostNames, others, tls, loadToken);
    }

    public ServerOptions withLoadToken(@Nullable String token) {
        return new ServerOptions(
                address, corsOrigins, hostNames, keys, tls, token == null || token.isEmpty() ? null : token);
    }
}
