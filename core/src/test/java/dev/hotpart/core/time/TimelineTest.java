package dev.hotpart.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.store.StoreFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @AutoClose
    private final Timeline timeline = Timeline.manual(Instant.EPOCH);

    private final List<Long> ran = new ArrayList<>();

    @Test
    void eachTaskSeesTheTimeItWasDueAt() {
        timeline.at(30, () -> ran.add(timeline.now()));
        timeline.at(10, () -> {
            ran.add(timeline.now());
            timeline.after(5, () -> ran.add(timeline.now()));
        });
        timeline.at(101, () -> ran.add(timeline.now()));
        timeline.advance(100);
        assertThat(ran).containsExactly(10L, 15L, 30L);
        assertThat(timeline.now()).isEqualTo(100);
    }

    @Test
    void aRecurringJobRunsOnceAtTheEarliestTimeAsked() {
        RecurringJob job = new RecurringJob(timeline, () -> ran.add(timeline.now()));
        job.runBy(50);
        job.runBy(20);
        job.runBy(70);
        timeline.advance(100);
        assertThat(ran).containsExactly(20L);
    }

    @Test
    void aJobThatTheStoreFailsIsRepeatedUntilItSucceeds() {
        new RecurringJob(timeline, () -> {
                    ran.add(timeline.now());
                    if (ran.size() < 3) {
                        throw new StoreFailure("The disk is full.", null);
                    }
                })
                .runBy(1);
        for (int i = 0; i < 5; i++) {
            timeline.advance(60_000);
        }
        assertThat(ran).containsExactly(1L, 65_000L, 125_000L);
    }

    @Test
    void aResumedTimelineRunsItsTasksUnaskedAndAPausedOneStandsStill() {
        CompletableFuture<Long> ranAt = new CompletableFuture<>();
        timeline.at(1, () -> ranAt.complete(timeline.now()));
        timeline.resume();
        assertThat(ranAt).succeedsWithin(Duration.ofMinutes(1));
        timeline.pause();
        long paused = timeline.now();
        timeline.advance(7);
        assertThat(timeline.now()).isEqualTo(paused + 7);
    }
}
