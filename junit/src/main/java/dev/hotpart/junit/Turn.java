package dev.hotpart.junit;

import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One thread's sole use of the lasting URL, until closed.
 *
 * <p>JUnit's {@code @ResourceLock} cannot do this: before 5.12 it has no way to lock only some tests, and Spring takes
 * {@link HotpartTest#mode} for an override of its {@code mode}. No turn lasts for a whole class, because a thread that
 * waits for its class's tests may run those of another class meanwhile.
 */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
final class Turn implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    private static final ReentrantLock LOCK = new ReentrantLock(true);

    private boolean ended;

    private Turn() {}

    static Turn take() {
        LOCK.lock();
        return new Turn();
    }

    static void during(Runnable action) {
        Turn turn = take();
        try (turn) {
            action.run();
        }
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            LOCK.unlock();
        }
    }
}
