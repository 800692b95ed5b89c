package dev.hotpart.core.memory;

/** The memory that a transport has set aside for one call's items and reply. */
public interface Reservation {
    /** For a caller in the same JVM, whose own threads limit how many calls run at once. */
    Reservation UNLIMITED = new Reservation() {
        @Override
        public boolean growTo(long bytes) {
            return true;
        }

        @Override
        public long mostBytes() {
            return Long.MAX_VALUE;
        }
    };

    /** Whether it now covers this many bytes in all. It never waits, since the call may hold locks. */
    boolean growTo(long bytes);

    /** What it could grow to if no other call were running. */
    long mostBytes();
}
