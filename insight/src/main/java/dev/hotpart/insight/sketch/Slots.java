package dev.hotpart.insight.sketch;

/**
 * A number for each recent id, in a fixed table where a new id overwrites any that it collides with. It is for what
 * must be noted on every call, since it allocates nothing once it is in use.
 */
public final class Slots {
    private static final int SLOTS = 1 << 13;

    /** Slot n has its id at 2n and its value at 2n + 1. It is allocated on first use. */
    private long[] idsAndValues = {};

    public void put(long id, long value) {
        if (idsAndValues.length == 0) {
            idsAndValues = new long[2 * SLOTS];
        }
        idsAndValues[slotOf(id)] = id;
        idsAndValues[slotOf(id) + 1] = value;
    }

    /** Zero if the id was never put, or has been displaced. */
    public long get(long id) {
        return idsAndValues.length > 0 && idsAndValues[slotOf(id)] == id ? idsAndValues[slotOf(id) + 1] : 0;
    }

    /** What was last put under this id or under any that displaced it; zero if nothing was. */
    public long getIgnoringCollisions(long id) {
        return idsAndValues.length > 0 ? idsAndValues[slotOf(id) + 1] : 0;
    }

    private static int slotOf(long id) {
        return 2 * (int) (id & (SLOTS - 1));
    }
}
