package dev.hotpart.junit;

import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Serves a test class that is being instantiated for a test not yet known. JUnit 5.10 and 5.11 name the test only
 * afterwards, on the same thread; later versions name it first, and never come here.
 *
 * <p>The test may have settings of its own, so its clients are handed out before their instance exists. Whatever needs
 * the instance sooner gets one with the class's settings, which the test takes over if its own are the same.
 */
final class Construction {
    private static final ThreadLocal<@Nullable Construction> ON_THIS_THREAD = new ThreadLocal<>();

    private Settings settings;
    private @Nullable Turn turn;

    /** Made before the test was known, and this object's to close until the test takes it over. */
    private @Nullable Fixture early;

    private boolean constructorUsedEarly;
    private @Nullable Fixture ofTest;

    private Construction(Settings settings) {
        this.settings = settings;
    }

    /** @param context the one in which a test class is instantiated */
    static boolean hidesTheTest(ExtensionContext context) {
        return context.getTestMethod().isEmpty()
                && context.getTestInstanceLifecycle().equals(Optional.of(TestInstance.Lifecycle.PER_METHOD));
    }

    /** A nested class goes on with the construction that its enclosing class began. */
    static Construction of(Settings settings) {
        Construction construction = ON_THIS_THREAD.get();
        if (construction == null) {
            construction = new Construction(settings);
            ON_THIS_THREAD.set(construction);
        }
        construction.settings = settings;
        return construction;
    }

    /** Ends this thread's construction, if it has one, now that the test is known. */
    static void finish(Settings ofTest) {
        Construction construction = ON_THIS_THREAD.get();
        if (construction != null) {
            try {
                construction.handOver(ofTest);
            } finally {
                discard();
            }
        }
    }

    /** Releases what this thread's construction still holds, as when its test is disabled or its constructor fails. */
    static void discard() {
        Construction construction = ON_THIS_THREAD.get();
        ON_THIS_THREAD.remove();
        if (construction != null) {
            construction.release();
        }
    }

    synchronized void activateEndpoint() {
        if (turn == null) {
            turn = Turn.take();
        }
        (settings.owner().isPresent() ? Fixture.of(settings) : early()).activateEndpoint();
    }

    Object parameter(Class<?> type) {
        if (EnhancedClients.include(type)) {
            return EnhancedClients.build(type, this::parameter);
        }
        return type.isInterface()
                ? ForwardingClient.of(type, () -> fixture().parameter(type))
                : fixture().parameter(type);
    }

    URI url() {
        return fixture().url();
    }

    private synchronized Fixture fixture() {
        if (ofTest != null) {
            return ofTest;
        }
        constructorUsedEarly = true;
        return early();
    }

    private Fixture early() {
        if (early == null) {
            early = new Fixture(settings);
        }
        return early;
    }

    private synchronized void handOver(Settings test) {
        if (early != null && early.suits(test)) {
            early.keepIn(test.requiredOwner());
            early = null;
        } else if (constructorUsedEarly) {
            throw new ExtensionConfigurationException(
                    "This test has @HotpartTest settings of its own, but its class's constructor has already used an instance without them. Use the instance in a @BeforeEach method, or use JUnit 5.12 or later.");
        }
        ofTest = Fixture.of(test);
    }

    private synchronized void release() {
        Turn held = turn;
        Fixture unclaimed = early;
        try (held;
                unclaimed) {
            turn = null;
            early = null;
        }
    }
}
