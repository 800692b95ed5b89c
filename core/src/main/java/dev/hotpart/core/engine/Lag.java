package dev.hotpart.core.engine;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.capacity.Limiter;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.hazard.Hazards;
import dev.hotpart.core.hazard.Staleness;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.index.IndexChange;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.time.Timeline;
import java.util.Random;

/** Decides how long eventually consistent reads are to miss each write. */
final class Lag {
    private final Behaviour behaviour;
    private final Hazards hazards;
    private final Staleness staleness;
    private final Capacity capacity;
    private final Random random;
    private final Timeline timeline;

    Lag(
            Behaviour behaviour,
            Hazards hazards,
            Staleness staleness,
            Capacity capacity,
            Random random,
            Timeline timeline) {
        this.behaviour = behaviour;
        this.hazards = hazards;
        this.staleness = staleness;
        this.capacity = capacity;
        this.random = random;
        this.timeline = timeline;
    }

    void hide(Change change, Origin origin) {
        if (origin == Origin.SET_UP) {
            return;
        }
        if (hazards.isOn(Hazard.STALE_READS)) {
            staleness.hide(change.key().row(), change.before(), Staleness.Delay.INJECTED, timeline.now());
        }
        for (IndexChange indexChange : change.indexChanges()) {
            if (indexChange.index() instanceof GlobalIndex index) {
                if (behaviour.isProduction()) {
                    hide(indexChange, replicationDelay(capacity.limiter(change.table(), index), indexChange));
                }
                if (hazards.isOn(Hazard.INDEX_LAG)) {
                    hide(indexChange, Staleness.Delay.INJECTED);
                }
            }
        }
    }

    private void hide(IndexChange change, Staleness.Delay delay) {
        change.rows().forEach(row -> staleness.hide(row.row(), row.before(), delay, timeline.now()));
    }

    /** The usual lag, plus the time that the index's capacity needs to work off its backlog. */
    private Staleness.Delay replicationDelay(Limiter index, IndexChange change) {
        long least = behaviour.model().whole(Setting.INDEX_LAG_MIN);
        long most = Math.max(least, behaviour.model().whole(Setting.INDEX_LAG_MAX));
        long backlog = 0;
        for (IndexChange.RowChange row : change.rows()) {
            backlog = Math.max(backlog, index.backlogMillis(row.row().position(), timeline.now()));
        }
        return Staleness.Delay.ofMillis(backlog + random.nextLong(least, most + 1));
    }
}
