package dev.hotpart.core.time;

import dev.hotpart.core.store.StoreFailure;

/** One recurring job, which runs no later than the earliest time asked of it and never piles up on the timeline. */
public final class RecurringJob {
    private final Timeline timeline;
    private final Runnable job;
    private long due = Long.MAX_VALUE;

    public RecurringJob(Timeline timeline, Runnable job) {
        this.timeline = timeline;
        this.job = job;
    }

    public synchronized void runBy(long time) {
        if (time < due) {
            due = time;
            timeline.at(time, () -> {
                if (claim(time)) {
                    run(time);
                }
            });
        }
    }

    /** The timeline repeats a task that the store fails, so the claim is handed back for it. */
    private void run(long time) {
        try {
            job.run();
        } catch (StoreFailure failure) {
            synchronized (this) {
                due = time;
            }
            throw failure;
        }
    }

    private synchronized boolean claim(long time) {
        if (due != time) {
            return false;
        }
        due = Long.MAX_VALUE;
        return true;
    }
}
