package dev.hotpart.server;

import dev.hotpart.core.memory.Reservation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory for calls that are running, and for replies that are not yet sent. A call starts only once its likely
 * needs are set aside. Small calls have a pool of their own, so that they never queue behind large ones.
 */
final class CallPools {
    private final MemoryPool small;
    private final MemoryPool large;

    CallPools(long bytes) {
        this.small = new MemoryPool(bytes / 4, false);
        this.large = new MemoryPool(bytes - bytes / 4, false);
    }

    /** The most that one call can be given. */
    long mostBytes() {
        return large.limit();
    }

    /** The most that a small call takes. Even in a heap of 128 MB, that includes the reading of a page. */
    long smallBytes() {
        return small.limit() / 2;
    }

    /**
     * @param parsedBytes what the request takes once parsed, which must be within {@link #mostBytes}
     * @param usualBytes what calls of its kind take besides
     */
    Claim claim(long parsedBytes, long usualBytes) {
        // Usual needs are a guess, which must not make a call wait for the whole pool to empty.
        long bytes = Math.min(mostBytes(), parsedBytes + Math.min(usualBytes, mostBytes() * 2 / 3));
        return new Claim(parsedBytes, bytes);
    }

    /** One call's memory. Only one thread at a time uses it. */
    final class Claim implements Reservation {
        private final long parsedBytes;
        private final MemoryPool.Share share;
        private final List<MemoryPool.Share> extras = new ArrayList<>(0);
        private long bytes;

        private Claim(long parsedBytes, long bytes) {
            this.parsedBytes = parsedBytes;
            this.bytes = bytes;
            this.share = poolFor(bytes).newShare();
        }

        /** See {@link MemoryPool.Share#growOrWait}. */
        boolean takeOrWait(Runnable later) {
            return share.growOrWait(bytes, later);
        }

        @Override
        public boolean growTo(long itemBytes) {
            long missing = parsedBytes + itemBytes - bytes;
            if (missing <= 0) {
                return true;
            }
            if (extras.isEmpty()) {
                extras.addAll(List.of(large.newShare(), small.newShare()));
            }
            boolean hasGrown = itemBytes <= mostBytes() && extras.stream().anyMatch(extra -> extra.growBy(missing));
            bytes += hasGrown ? missing : 0;
            return hasGrown;
        }

        @Override
        public long mostBytes() {
            return large.limit() - parsedBytes;
        }

        /** Gives back all but the reply, which stays counted until it is sent. Null for one too small to count. */
        MemoryPool.@Nullable Share exchangeFor(long replyBytes) {
            MemoryPool.Share reply = null;
            if (replyBytes > Limits.SMALL_BODY_BYTES) {
                reply = poolFor(replyBytes).newShare();
                reply.resize(replyBytes);
            }
            release();
            return reply;
        }

        void release() {
            share.release();
            extras.forEach(MemoryPool.Share::release);
        }
    }

    private MemoryPool poolFor(long bytes) {
        return bytes <= smallBytes() ? small : large;
    }
}
