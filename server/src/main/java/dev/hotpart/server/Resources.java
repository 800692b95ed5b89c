package dev.hotpart.server;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What the connections of a server share: places, memory and worker threads. */
final class Resources {
    /** Enough that many writers share one sync of the disk. */
    private static final int WORKERS = 64;

    private final Limits limits;
    private final MemoryPool uploads;
    private final CallPools calls;
    private final AtomicInteger connections = new AtomicInteger();

    /** Each connection queues one task at most, which bounds the queue. */
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            WORKERS,
            WORKERS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("hotpart-worker", true));

    Resources(Limits limits) {
        this.limits = limits;
        this.uploads = new MemoryPool(limits.uploadBytes(), true);
        this.calls = new CallPools(limits.callBytes());
        workers.allowCoreThreadTimeOut(true);
    }

    Limits limits() {
        return limits;
    }

    MemoryPool uploads() {
        return uploads;
    }

    CallPools calls() {
        return calls;
    }

    /** Counts a connection until it disconnects, and says whether it is within the limit. */
    boolean connect() {
        return connections.incrementAndGet() <= limits.connections();
    }

    void disconnect() {
        connections.decrementAndGet();
    }

    /** False if the server is stopping. */
    boolean work(Runnable task) {
        try {
            workers.execute(task);
            return true;
        } catch (RejectedExecutionException stopping) {
            return false;
        }
    }

    void finishWork(Duration patience) {
        workers.shutdown();
        try {
            workers.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
