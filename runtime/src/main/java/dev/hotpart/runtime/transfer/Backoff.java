package dev.hotpart.runtime.transfer;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses that grow between attempts at one thing, with jitter, for five minutes in all. */
final class Backoff {
    private static final long FIRST = Duration.ofMillis(50).toNanos();
    private static final long LONGEST = Duration.ofSeconds(5).toNanos();
    private static final long PATIENCE = Duration.ofMinutes(5).toNanos();

    private final WallClock clock;
    private long next = FIRST;
    private long waited;

    Backoff(WallClock clock) {
        this.clock = clock;
    }

    /** @param trouble what to say if it is time to give up */
    void pause(String trouble) {
        if (waited > PATIENCE) {
            throw new Refusal(Refusal.GAVE_UP, "Gave up after five minutes. " + trouble);
        }
        long pause = ThreadLocalRandom.current().nextLong(next / 2, next);
        clock.sleep(pause);
        waited += pause;
        next = Math.min(2 * next, LONGEST);
    }
}
