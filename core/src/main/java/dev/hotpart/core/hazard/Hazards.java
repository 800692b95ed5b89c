package dev.hotpart.core.hazard;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.time.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which hazards are on, and the bounds that let real clients survive them.
 *
 * <p>An invocation fails at most once, on its first attempt, so any SDK that retries gets through. At most ten await
 * their retry at once, which spares an SDK's retry quota. No key is held back twice running, because some libraries
 * send a batch only three times.
 */
public final class Hazards {
    private static final int MAX_AWAITING_RETRY = 10;
    private static final long RETRY_PATIENCE_MILLIS = 60_000;
    private static final int MAX_REMEMBERED_KEYS = 100_000;

    private volatile Set<Hazard> enabled;
    private final boolean notesEveryChance;
    private final @Nullable ChosenStrike chosen;
    private final double rate;
    private final Random random;
    private final Timeline timeline;
    private final CallNames names = new CallNames();
    private final Map<String, Long> awaitingRetry = new HashMap<>();
    private final Set<RowKey> heldBack = new LinkedHashSet<>();

    /** @param notesEveryChance whether calls are followed even while no hazard is on, as they are in a sandbox */
    public Hazards(
            Set<Hazard> enabled,
            boolean notesEveryChance,
            @Nullable ChosenStrike chosen,
            Model model,
            Random random,
            Timeline timeline) {
        this.enabled = Set.copyOf(enabled);
        this.notesEveryChance = notesEveryChance;
        this.chosen = chosen;
        this.rate = model.get(Setting.HAZARD_RATE);
        this.random = random;
        this.timeline = timeline;
    }

    public boolean isOn(Hazard hazard) {
        return enabled.contains(hazard);
    }

    public Set<Hazard> enabled() {
        return enabled;
    }

    public void enable(Set<Hazard> only) {
        enabled = Set.copyOf(only);
    }

    /** A request that no hazard touches. */
    public Attempt spared() {
        return new Attempt(this, null, "", false, false);
    }

    /**
     * For one of the application's calls on items.
     *
     * @param invocation gives what is the same for every attempt at one call
     * @param mayRetry false if the client has said that it will not
     */
    public Attempt attempt(Supplier<String> invocation, int number, boolean mayRetry) {
        if (enabled.isEmpty() && !notesEveryChance) {
            return spared();
        }
        String id = invocation.get();
        synchronized (this) {
            boolean isFirst = awaitingRetry.remove(id) == null && number == 1;
            return new Attempt(this, names.of(id, !isFirst), id, isFirst, mayRetry);
        }
    }

    @Nullable
    Hazard chosenFor(long number, String name) {
        return chosen != null && chosen.isAimedAt(number, name) ? chosen.hazard() : null;
    }

    boolean draws() {
        return random.nextDouble() < rate;
    }

    int drawBetween(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** Picks one of the keys that were not held back last time, or -1. */
    synchronized int holdBack(List<RowKey> keys, boolean wanted, boolean allOrNothing) {
        List<Integer> candidates = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            if (!heldBack.remove(keys.get(i))) {
                candidates.add(i);
            }
        }
        if (!wanted || candidates.size() < (allOrNothing ? keys.size() : 1)) {
            return -1;
        }
        int picked = candidates.get(random.nextInt(candidates.size()));
        heldBack.add(keys.get(picked));
        if (heldBack.size() > MAX_REMEMBERED_KEYS) {
            heldBack.remove(heldBack.iterator().next());
        }
        return picked;
    }

    /** False if too many invocations await theirs already. */
    synchronized boolean awaitRetry(String invocation) {
        long now = timeline.now();
        awaitingRetry.values().removeIf(since -> now - since > RETRY_PATIENCE_MILLIS);
        return awaitingRetry.size() < MAX_AWAITING_RETRY && awaitingRetry.put(invocation, now) == null;
    }
}
