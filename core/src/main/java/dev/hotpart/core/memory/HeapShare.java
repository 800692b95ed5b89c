package dev.hotpart.core.memory;

/**
 * The parts of the heap that may be filled, each by one thing. What is left is for the advisor, and for the collector
 * to work in. docs/operations.md lists them.
 */
public enum HeapShare {
    /** Items, index entries and stream records, where they are kept in memory. */
    STORE,
    /** Parsed requests, the items that calls are working on, and replies that are not yet sent. */
    CALLS,
    /** The bodies of requests, from their first byte until they are answered. */
    UPLOADS,
    /** The capacity model of every table and GSI. */
    TABLES,
    /** Each record of the recent past, such as the versions that stale reads see. */
    HISTORY;

    /** What a server needs whatever it holds, which matters in a small heap. */
    private static final long FIXED_BYTES = 24 << 20;

    public long bytes() {
        long heap = Runtime.getRuntime().maxMemory();
        return switch (this) {
            case STORE -> Math.max(heap / 8, heap / 2 - FIXED_BYTES);
            case CALLS -> heap / 4;
            case UPLOADS -> Math.min(heap / 32, 256 << 20);
            case TABLES -> heap / 8;
            case HISTORY -> Math.min(heap / 32, 64 << 20);
        };
    }
}
