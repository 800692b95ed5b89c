package dev.hotpart.insight.metrics;

import java.time.Duration;

/** Arithmetic on whole minutes, in epoch milliseconds. */
public final class Minutes {
    public static final long MINUTE = 60_000;

    /** How long CloudWatch keeps one-minute data. */
    public static final long RETENTION = Duration.ofDays(15).toMillis();

    private Minutes() {}

    public static long startOf(long time) {
        return floor(time, MINUTE);
    }

    public static long next(long time) {
        return startOf(time) + MINUTE;
    }

    public static long floor(long time, long step) {
        return Math.floorDiv(time, step) * step;
    }

    static long ceiling(long time, long step) {
        return floor(time + step - 1, step);
    }
}
