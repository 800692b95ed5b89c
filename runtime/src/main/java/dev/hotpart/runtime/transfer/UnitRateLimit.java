package dev.hotpart.runtime.transfer;

/**
 * Holds calls to a number of capacity units a second. Units that were not used are not saved up, so there are no
 * bursts.
 */
final class UnitRateLimit {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final int CALLS_PER_SECOND = 8;

    private final double unitsPerSecond;
    private final WallClock clock;
    private long freeAt;

    UnitRateLimit(double unitsPerSecond, WallClock clock) {
        this.unitsPerSecond = unitsPerSecond;
        this.clock = clock;
        this.freeAt = clock.nanos();
    }

    /** The size of call that keeps the load even within each second. */
    double unitsPerCall() {
        return unitsPerSecond / CALLS_PER_SECOND;
    }

    /** Waits for a turn to spend about that many units. */
    void await(double estimate) {
        long wait = reserve(estimate);
        if (wait > 0) {
            clock.sleep(wait);
        }
    }

    /** Charges what a call cost beyond its estimate, which knows nothing of indexes. */
    synchronized void correct(double estimate, double consumed) {
        freeAt += nanosFor(consumed - estimate);
    }

    private synchronized long reserve(double units) {
        long now = clock.nanos();
        long wait = Math.max(0, freeAt - now);
        freeAt = now + wait + nanosFor(units);
        return wait;
    }

    private long nanosFor(double units) {
        return (long) (units / unitsPerSecond * NANOS_PER_SECOND);
    }
}
