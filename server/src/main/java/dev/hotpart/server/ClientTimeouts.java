package dev.hotpart.server;

import io.netty.channel.Channel;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection whose client keeps it waiting too long. A client that holds memory which others are waiting for
 * is given much less time. All of it runs on the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close ends in channelInactive too.
final class ClientTimeouts {
    /** Less than this is a trickle, which would let a client hold memory for the whole of the transfer time. */
    private static final int PROGRESS_BYTES = 16 << 10;

    private static final long NEVER = Long.MAX_VALUE;

    private final Channel channel;
    private final Limits limits;
    private final BooleanSupplier keepsOthersWaiting;
    private final long origin = System.nanoTime();
    private long deadline = NEVER;
    private long stallDeadline = NEVER;
    private long uploadStallDeadline;
    private int trickle;
    private @Nullable Future<?> timer;
    private long timerDue = NEVER;

    ClientTimeouts(Channel channel, Limits limits, BooleanSupplier keepsOthersWaiting) {
        this.channel = channel;
        this.limits = limits;
        this.keepsOthersWaiting = keepsOthersWaiting;
    }

    void awaitRequest() {
        set(now() + limits.idle().toNanos(), NEVER);
    }

    void awaitBody() {
        long now = now();
        trickle = 0;
        uploadStallDeadline = now + limits.stall().toNanos();
        set(now + limits.transfer().toNanos(), NEVER);
    }

    /**
     * Goes on with a body that had to wait for memory. The client has had that time to fill the socket's buffers, so it
     * gets no fresh stall time. Otherwise a crowd of idle uploads would each use theirs in turn.
     */
    void resumeBody() {
        set(now() + limits.transfer().toNanos(), NEVER);
        extendUpload();
    }

    void received(int bytes) {
        trickle += bytes;
        if (trickle >= PROGRESS_BYTES || (trickle > Limits.SMALL_BODY_BYTES && stallDeadline == NEVER)) {
            trickle = 0;
            extendUpload();
        }
    }

    void awaitTakingOfReply(boolean holdsMemory) {
        long now = now();
        set(
                now + limits.transfer().toNanos(),
                holdsMemory ? now + limits.stall().toNanos() : NEVER);
    }

    void sent() {
        set(deadline, now() + limits.stall().toNanos());
    }

    /** For as long as it is the server that keeps the client waiting. */
    void suspend() {
        set(NEVER, NEVER);
    }

    void end() {
        suspend();
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void extendUpload() {
        set(deadline, Math.max(uploadStallDeadline, now() + briefSilence()));
    }

    /** A timer that is due too early is left alone, so that an ordinary call costs no work on timers. */
    private void set(long last, long lastIfOthersWait) {
        deadline = last;
        stallDeadline = lastIfOthersWait;
        long due = Math.min(last, lastIfOthersWait);
        if (due < timerDue) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerDue = due;
            timer = channel.eventLoop().schedule(this::check, due - now(), TimeUnit.NANOSECONDS);
        }
    }

    private void check() {
        long now = now();
        timer = null;
        timerDue = NEVER;
        if (now >= deadline || (now >= stallDeadline && keepsOthersWaiting.getAsBoolean())) {
            channel.close();
        } else {
            set(deadline, now >= stallDeadline ? now + briefSilence() : stallDeadline);
        }
    }

    private long briefSilence() {
        return limits.stall().toNanos() / 10;
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
