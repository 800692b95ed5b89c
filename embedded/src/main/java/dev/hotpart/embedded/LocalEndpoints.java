package dev.hotpart.embedded;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The URLs at which this JVM's instances listen. */
final class LocalEndpoints {
    private static final Map<String, Hotpart> BY_ADDRESS = new ConcurrentHashMap<>();

    private LocalEndpoints() {}

    static void put(URI endpoint, Hotpart hotpart) {
        BY_ADDRESS.put(endpoint.getAuthority(), hotpart);
    }

    static void remove(URI endpoint) {
        BY_ADDRESS.remove(endpoint.getAuthority());
    }

    static @Nullable Hotpart instanceAt(String host, int port) {
        return BY_ADDRESS.get(host + ":" + port);
    }
}
