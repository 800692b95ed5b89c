package dev.hotpart.server;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Bytes that connections take and give back. Those who must wait for some are served oldest first. */
final class MemoryPool {
    private final long limit;
    private final boolean letsOneOverdraw;
    private final NavigableSet<Share> waiting = new TreeSet<>(Comparator.comparingLong(share -> share.age));
    private long shares;
    private long used;
    private @Nullable Share overdrawn;

    /**
     * @param letsOneOverdraw for shares that grow bit by bit, which could otherwise all wait on each other. One at a
     *     time is let off the limit, so that it can finish.
     */
    MemoryPool(long limit, boolean letsOneOverdraw) {
        this.limit = limit;
        this.letsOneOverdraw = letsOneOverdraw;
    }

    long limit() {
        return limit;
    }

    synchronized Share newShare() {
        return new Share(shares++);
    }

    /** What one request holds. */
    final class Share {
        private final long age;
        private long held;
        private long wanted;
        private @Nullable Runnable onGrown;

        private Share(long age) {
            this.age = age;
        }

        /**
         * Grows to a size and returns true, or else joins the queue.
         *
         * @param later runs once it has grown after a wait, on any thread. It must not block.
         */
        boolean growOrWait(long bytes, Runnable later) {
            synchronized (MemoryPool.this) {
                boolean isNext = waiting.isEmpty() || waiting.first().age > age || this == overdrawn;
                if (bytes <= held || (isNext && growInTurn(bytes))) {
                    return true;
                }
                wanted = bytes;
                onGrown = later;
                waiting.add(this);
                return false;
            }
        }

        /** Goes ahead of the queue, for a call that is already running. */
        boolean growBy(long bytes) {
            synchronized (MemoryPool.this) {
                boolean fits = used + bytes <= limit;
                if (fits) {
                    set(held + bytes);
                }
                return fits;
            }
        }

        /** Takes a size whatever the limit, for bytes that are in memory already, and leaves the queue. */
        void resize(long bytes) {
            synchronized (MemoryPool.this) {
                waiting.remove(this);
                if (this == overdrawn) {
                    overdrawn = null;
                    held = 0;
                }
                set(bytes);
                while (!waiting.isEmpty() && waiting.first().growInTurn(waiting.first().wanted)) {
                    requireNonNull(requireNonNull(waiting.pollFirst()).onGrown).run();
                }
            }
        }

        void release() {
            resize(0);
        }

        /** Whether another is waiting while this one holds bytes. */
        boolean keepsOthersWaiting() {
            synchronized (MemoryPool.this) {
                return held > 0 && !waiting.isEmpty();
            }
        }

        private boolean growInTurn(long bytes) {
            if (this != overdrawn && used + bytes - held > limit) {
                if (!letsOneOverdraw || overdrawn != null) {
                    return false;
                }
                set(0);
                overdrawn = this;
            }
            set(bytes);
            return true;
        }

        private void set(long bytes) {
            used += this == overdrawn ? 0 : bytes - held;
            held = bytes;
        }
    }
}
