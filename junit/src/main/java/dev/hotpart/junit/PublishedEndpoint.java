package dev.hotpart.junit;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.LoopbackServer;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An instance behind the JVM's one lasting URL, which system properties name. Several are open at once when classes
 * that share an instance run in parallel, and the URL leads to the one that was activated last. All changes are made
 * within a {@link Turn}.
 */
final class PublishedEndpoint {
    private static final Hotpart IDLE = Hotpart.builder().manualClock().build();

    /** Never closed, since a framework may keep a client to it from one run of tests to the next. */
    private static final LoopbackServer LASTING = LoopbackServer.start(IDLE);

    private static final Deque<PublishedEndpoint> OPEN = new ArrayDeque<>();
    private static final Map<String, Optional<String>> ORIGINAL_VALUES = new HashMap<>();

    private static volatile Hotpart current = IDLE;

    private final Hotpart hotpart;
    private final List<String> properties;

    PublishedEndpoint(Hotpart hotpart, List<String> properties) {
        this.hotpart = hotpart;
        this.properties = properties;
    }

    /** The time on the instance behind the URL, or the real time between tests. */
    static Instant now() {
        Hotpart running = current;
        return running == IDLE ? Instant.now() : running.now();
    }

    /** Points the URL at this instance, and sets the properties to it. */
    void activate() {
        Turn.during(() -> {
            for (String name : properties) {
                ORIGINAL_VALUES.putIfAbsent(name, Optional.ofNullable(System.setProperty(name, url().toString())));
            }
            OPEN.remove(this);
            OPEN.addLast(this);
            switchTo(hotpart);
        });
    }

    URI url() {
        return LASTING.endpoint();
    }

    void close() {
        Turn.during(() -> {
            OPEN.remove(this);
            switchTo(OPEN.isEmpty() ? IDLE : OPEN.getLast().hotpart);
            properties.stream()
                    .filter(name -> OPEN.stream().noneMatch(other -> other.properties.contains(name)))
                    .forEach(PublishedEndpoint::restore);
        });
    }

    private static void switchTo(Hotpart hotpart) {
        current = hotpart;
        LASTING.switchTo(hotpart);
    }

    private static void restore(String name) {
        Optional<String> original = ORIGINAL_VALUES.remove(name);
        if (original != null) {
            original.ifPresentOrElse(value -> System.setProperty(name, value), () -> System.clearProperty(name));
        }
    }
}
