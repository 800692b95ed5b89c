package dev.hotpart.core.time;

import dev.hotpart.core.store.StoreFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Simulated time, in epoch milliseconds, and the work scheduled on it.
 *
 * <p>A manual timeline stands still between calls to {@link #advance}. A running one follows the system's clock, and
 * can be advanced as well. Either way tasks run one at a time in the order they fall due, and time never goes
 * backwards. A task that the store fails is run again a little later.
 */
public final class Timeline implements AutoCloseable {

    private static final long RETRY_MILLIS = 5_000;

    private record Task(long due, long sequence, Runnable work) {}

    /** The time at one reading of the system's clock, and whether it has followed that clock since. */
    private record Anchor(long millis, long nanos, boolean running) {
        long now() {
            return running ? millis + (System.nanoTime() - nanos) / 1_000_000 : millis;
        }
    }

    private final Object oneTaskAtATime = new Object();
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::sequence));
    private final AtomicLong advanced = new AtomicLong();
    private final long start;
    private volatile Anchor anchor;
    private volatile @Nullable Error failure;
    private long scheduled;
    private boolean workerStarted;
    private boolean closed;

    private Timeline(Instant start, boolean running) {
        this.start = start.toEpochMilli();
        anchor = new Anchor(this.start, System.nanoTime(), running);
    }

    public static Timeline manual(Instant start) {
        return new Timeline(start, false);
    }

    public static Timeline running(Instant start) {
        return new Timeline(start, true);
    }

    public long now() {
        return anchor.now();
    }

    /** How much of the time since its start has passed by {@link #advance}, and not by itself. */
    public long advanced() {
        return advanced.get();
    }

    /**
     * When a stored event is taken to have happened. One that is stamped with a time yet to come was stored before a
     * restart, on a clock that had been moved, so it happened by the time that this timeline began.
     */
    public long pastTimeOf(long stamp) {
        return stamp > now() ? start : stamp;
    }

    /** What ended a task that the JVM could not finish, as for want of memory. That task's work is lost. */
    public @Nullable Error failure() {
        return failure;
    }

    public boolean isRunning() {
        return anchor.running();
    }

    /** Makes it manual, from the time that it has reached. */
    public synchronized void pause() {
        anchor = new Anchor(now(), 0, false);
    }

    public synchronized void resume() {
        anchor = new Anchor(now(), System.nanoTime(), true);
        wakeWorker();
    }

    public void after(long delayMillis, Runnable work) {
        at(now() + delayMillis, work);
    }

    public synchronized void at(long due, Runnable work) {
        tasks.add(new Task(due, scheduled++, work));
        wakeWorker();
    }

    private synchronized void wakeWorker() {
        if (isRunning() && !workerStarted && !tasks.isEmpty()) {
            workerStarted = true;
            Thread worker = new Thread(this::runAsTasksFallDue, "hotpart-timeline");
            worker.setDaemon(true);
            worker.start();
        }
        notifyAll();
    }

    /** Moves time on and returns once the work that fell due is done. Each task sees the time it was due at. */
    public void advance(long millis) {
        synchronized (oneTaskAtATime) {
            long remaining = millis;
            List<Task> failed = new ArrayList<>(0);
            for (Task task = takeDueBy(now() + remaining); task != null; task = takeDueBy(now() + remaining)) {
                long step = Math.max(0, Math.min(remaining, task.due() - now()));
                skip(step);
                remaining -= step;
                if (!run(task)) {
                    failed.add(task);
                }
            }
            skip(remaining);
            failed.forEach(task -> after(RETRY_MILLIS, task.work()));
        }
        wakeWorker();
    }

    /** Drops the scheduled work and waits for a task that is under way. */
    @Override
    public void close() {
        synchronized (oneTaskAtATime) {
            synchronized (this) {
                closed = true;
                tasks.clear();
                notifyAll();
            }
        }
    }

    private synchronized void skip(long millis) {
        anchor = new Anchor(anchor.millis() + millis, anchor.nanos(), anchor.running());
        advanced.addAndGet(millis);
    }

    private synchronized @Nullable Task takeDueBy(long time) {
        Task next = tasks.peek();
        return next != null && next.due() <= time && !closed ? tasks.poll() : null;
    }

    private void runAsTasksFallDue() {
        try {
            while (awaitDueTask()) {
                advance(0);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean awaitDueTask() throws InterruptedException {
        while (!closed) {
            Task next = tasks.peek();
            long delay = next == null || !isRunning() ? Long.MAX_VALUE : next.due() - now();
            if (delay <= 0) {
                return true;
            }
            wait(delay);
        }
        return false;
    }

    /** Returns false if the task is worth trying again. */
    private boolean run(Task task) {
        try {
            task.work().run();
        } catch (StoreFailure e) {
            System.getLogger(Timeline.class.getName())
                    .log(System.Logger.Level.WARNING, "Background work is put off: " + e.getMessage());
            return false;
        } catch (RuntimeException e) {
            System.getLogger(Timeline.class.getName()).log(System.Logger.Level.ERROR, "Background work failed", e);
        } catch (Error e) {
            failure = e;
            throw e;
        }
        return true;
    }
}
