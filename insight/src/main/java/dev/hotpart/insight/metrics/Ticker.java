package dev.hotpart.insight.metrics;

import dev.hotpart.core.time.RecurringJob;
import dev.hotpart.core.time.Timeline;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * Runs jobs as each minute ends, but only while one asks to be run, so that moving the clock over idle time costs
 * nothing.
 */
public final class Ticker {
    public static final long NEVER = Long.MAX_VALUE;

    public interface Job {
        /** Returns the end of the minute at which it is to run again, or {@link #NEVER}. It may be run sooner. */
        long afterMinute(long end);
    }

    private final Timeline timeline;
    private final RecurringJob nextTick;
    private final Set<Job> jobs = new CopyOnWriteArraySet<>();

    public Ticker(Timeline timeline) {
        this.timeline = timeline;
        this.nextTick = new RecurringJob(timeline, this::tick);
    }

    /** Adds a job, unless it is already there, and has it run when this minute ends. */
    public void start(Job job) {
        jobs.add(job);
        wake();
    }

    /** Has every job run when this minute ends. Call it when there is new data. */
    public void wake() {
        if (!jobs.isEmpty()) {
            nextTick.runBy(Minutes.next(timeline.now()));
        }
    }

    private void tick() {
        long end = Minutes.startOf(timeline.now());
        for (Job job : jobs) {
            nextTick.runBy(job.afterMinute(end));
        }
    }
}
