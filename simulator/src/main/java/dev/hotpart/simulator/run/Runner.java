package dev.hotpart.simulator.run;

import dev.hotpart.simulator.workload.Keys;
import dev.hotpart.simulator.workload.Workload;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a workload and its variations, within one allowance of work. Work is counted rather than timed, so a workload
 * gets the same forecast on every machine.
 */
public final class Runner {
    private static final int WORK_A_KEY = 300;
    private static final int MOST_KEPT_SPREADS = 1_000;

    private final Map<Keys, KeySpread> spreads = new HashMap<>();
    private long allowance;

    /** @param allowance in units of about a nanosecond */
    public Runner(long allowance) {
        this.allowance = allowance;
    }

    public RunOutcome run(Workload workload) {
        return new Simulation(this, workload, false).run();
    }

    /** As {@link #run}, and keeps what happened when. */
    public RunOutcome trace(Workload workload) {
        return new Simulation(this, workload, true).run();
    }

    /** Runs only until something throttles, and says what. */
    public Optional<ExceededLimit> firstExceededLimit(Workload workload) {
        return new Simulation(this, workload, false).firstExceededLimit();
    }

    void spend(long work) {
        allowance -= work;
        if (allowance < 0) {
            throw new TooMuchWork(
                    "it takes too many steps over too many partitions. Shorten 'duration', lengthen 'bucket', or split it by table.");
        }
    }

    KeySpread spread(Keys keys, long bucket) {
        if (spreads.size() > MOST_KEPT_SPREADS) {
            spreads.clear();
        }
        return bucket == 0 ? spreads.computeIfAbsent(keys, unused -> hashed(keys, 0)) : hashed(keys, bucket);
    }

    private KeySpread hashed(Keys keys, long bucket) {
        KeySpread spread = new KeySpread(keys, bucket);
        spend(WORK_A_KEY * (spread.hashedKeys() + Math.min(keys.ranking().count(), Keys.MAX_SHARDS) / 4));
        return spread;
    }
}
