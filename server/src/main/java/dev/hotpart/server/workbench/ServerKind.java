package dev.hotpart.server.workbench;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * What kind of server the workbench is browsing.
 *
 * @param upstream the endpoint that a proxy forwards to; null if the items are here
 */
public record ServerKind(@Nullable URI upstream, boolean readOnly) {
    public static final ServerKind LOCAL = new ServerKind(null, false);

    boolean isProxy() {
        return upstream != null;
    }
}
