package dev.hotpart.core.engine;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.hazard.Attempt;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.hazard.Hazards;
import dev.hotpart.core.hazard.Staleness;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.index.IndexChange;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.time.Timeline;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The older versions that each hazard would have a read see, kept while the hazard is off. They tell which of a
 * sandbox's reads it could have struck, and are what it shows to the one read that it is chosen for.
 */
final class PossibleLag {
    private static final long BYTES_A_HAZARD = 1 << 20;
    private static final Staleness.Delay LATE_DELETION =
            new Staleness.Delay(Expiry.LATE_TTL_MILLIS, Integer.MAX_VALUE, Hazard.LATE_TTL);

    private final Hazards hazards;
    private final Timeline timeline;
    private final Map<Hazard, Staleness> versions = new EnumMap<>(Hazard.class);

    PossibleLag(Hazards hazards, Timeline timeline) {
        this.hazards = hazards;
        this.timeline = timeline;
        Stream.of(Hazard.STALE_READS, Hazard.INDEX_LAG, Hazard.LATE_TTL)
                .forEach(hazard -> versions.put(hazard, new Staleness(BYTES_A_HAZARD, hazards::now)));
    }

    void note(Change change, Origin origin) {
        if (Objects.equals(change.before(), change.after())) {
            return;
        }
        note(change.key().row(), change.before(), Hazard.STALE_READS, origin);
        for (IndexChange index : change.indexChanges()) {
            Hazard lag = index.index() instanceof GlobalIndex ? Hazard.INDEX_LAG : null;
            index.rows().forEach(row -> note(row.row(), row.before(), lag, origin));
        }
    }

    /** Null unless one of these hazards was chosen for the call, and can strike this read. */
    @Nullable
    Staleness shownTo(Attempt attempt, boolean consistent) {
        Hazard chosen = attempt.chosen();
        return chosen != null && canStrike(chosen, consistent) ? versions.get(chosen) : null;
    }

    void noteChances(Attempt attempt, boolean consistent, KeyRange read) {
        versions.forEach((hazard, hidden) -> {
            if (canStrike(hazard, consistent) && hidden.hidesAnyIn(read, timeline.now())) {
                attempt.noteChance(hazard);
            }
        });
    }

    /** @param lag the hazard that can hide the application's writes to this row, if there is one */
    private void note(RowKey row, @Nullable Item before, @Nullable Hazard lag, Origin origin) {
        versions.forEach((hazard, hidden) -> {
            if (hazard == Hazard.LATE_TTL && origin == Origin.TIME_TO_LIVE) {
                hidden.hide(row, before, LATE_DELETION, timeline.now());
            } else if (hazard == lag && origin == Origin.APPLICATION && !hazards.isOn(hazard)) {
                hidden.hide(row, before, Staleness.Delay.injectedBy(hazard), timeline.now());
            } else {
                hidden.reveal(row);
            }
        });
    }

    /** An expired item is really still there, so a consistent read finds it too. */
    private static boolean canStrike(Hazard hazard, boolean consistent) {
        return !consistent || hazard == Hazard.LATE_TTL;
    }
}
