package dev.hotpart.server.workbench;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.item.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest calls, in a ring that any number of threads add to without a lock.
 *
 * <p>It is always on, so that a page opened after a test run has something to show. To keep that cheap, a small call is
 * stored as it is and summarised only if someone reads it. A large one is summarised at once, which costs little beside
 * the call itself and keeps its items out of the ring.
 */
final class CallLog {
    static final int CAPACITY = 4_096;

    /**
     * After this many calls with no reader, the log keeps only the latest page of them, since the garbage collector
     * would otherwise keep copying a full ring.
     */
    static final int LONG_RUN = 4 * CAPACITY;

    private static final int SMALL_ITEM_BYTES = 2_048;
    private static final int SMALL_REQUEST_BYTES = 8_192;

    /** Roughly the heap that is taken by the objects of any call, and for each byte of JSON that a call has parsed. */
    private static final int CALL_BYTES = 1_000;

    private static final int BYTES_PER_PARSED_BYTE = 8;

    private static final int KEPT_OF_A_LONG_RUN = 200;

    private record Entry(long id, @Nullable Supplier<CallSummary> summary, long bytes) {}

    /** @param next the id to read from next time */
    record Excerpt(List<CallSummary> summaries, long next) {}

    private final AtomicReferenceArray<Entry> ring = new AtomicReferenceArray<>(CAPACITY);
    private final AtomicLong count = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final long limitBytes;
    private volatile long lastRead;

    /** Every call before this one has been dropped. */
    private final AtomicLong oldestKept = new AtomicLong();

    /** @param limitBytes past which the oldest calls go early */
    CallLog(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** Returns the call's id. Ids count up from zero. */
    long add(Call answered) {
        Call call = answered.withoutPageItems();
        long id = count.getAndIncrement();
        CallSummary ready = isSmall(call) ? null : CallSummary.of(id, call);
        put(
                ready == null
                        ? new Entry(
                                id,
                                () -> CallSummary.of(id, call),
                                CALL_BYTES + BYTES_PER_PARSED_BYTE * (call.requestBytes() + imageBytes(call)))
                        : new Entry(id, () -> ready, CALL_BYTES + ready.bytes()));
        if (id - lastRead >= LONG_RUN) {
            put(new Entry(id - KEPT_OF_A_LONG_RUN, null, 0));
        }
        while (bytes.get() > limitBytes && oldestKept.get() < id) {
            put(new Entry(
                    oldestKept.updateAndGet(old -> Math.min(id, Math.max(old, id - CAPACITY + 1) + 1)) - 1, null, 0));
        }
        return id;
    }

    /** Leaves alone a slot that a later call has taken, or whose call has already been dropped. */
    private void put(Entry entry) {
        int slot = slot(entry.id());
        Entry old;
        do {
            old = ring.get(slot);
            if (old != null && (old.id() > entry.id() || (old.id() == entry.id() && old.summary() == null))) {
                return;
            }
        } while (!ring.compareAndSet(slot, old, entry));
        bytes.addAndGet(entry.bytes() - (old == null ? 0 : old.bytes()));
    }

    /** The id that the next call will have. */
    long next() {
        return count.get();
    }

    /** The calls from an id on, as far as they are still here, oldest first. */
    Excerpt since(long first) {
        long end = count.get();
        lastRead = end;
        long id = Math.min(end, Math.max(first, end - CAPACITY));
        List<CallSummary> summaries = new ArrayList<>();
        for (; id < end; id++) {
            Entry entry = ring.getAcquire(slot(id));
            if (entry == null || entry.id() < id) {
                break; // Its thread has taken the id and has yet to store it.
            }
            if (entry.id() == id && entry.summary() != null) {
                summaries.add(entry.summary().get());
            }
        }
        return new Excerpt(summaries, id);
    }

    private static int slot(long id) {
        return (int) (id % CAPACITY);
    }

    private static boolean isSmall(Call call) {
        return call.error() == null
                && call.accesses().size() == 1
                && call.requestBytes() <= SMALL_REQUEST_BYTES
                && imageBytes(call) <= SMALL_ITEM_BYTES;
    }

    private static long imageBytes(Call call) {
        return call.accesses().get(0).evidence() instanceof Access.Images images
                ? Math.max(Item.sizeOf(images.before()), Item.sizeOf(images.after()))
                : 0;
    }
}
