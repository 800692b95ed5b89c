package dev.hotpart.core.engine;

import dev.hotpart.core.call.Origin;
import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.capacity.Limiter;
import dev.hotpart.core.hazard.Attempt;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.hazard.Hazards;
import dev.hotpart.core.hazard.Staleness;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.index.IndexChange;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.memory.HeapShare;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.time.Timeline;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides how long eventually consistent reads are to miss each write, and so what each read sees. */
final class Lag {
    /** Many sandboxes are open at once, so each has only a part of the share. */
    private static final int SANDBOXES_A_SHARE = 16;

    private final Behaviour behaviour;
    private final Hazards hazards;
    private final Staleness staleness;
    private final @Nullable PossibleLag possible;
    private final Capacity capacity;
    private final Random random;
    private final Timeline timeline;

    Lag(Behaviour behaviour, Hazards hazards, boolean isSandbox, Capacity capacity, Random random, Timeline timeline) {
        this.behaviour = behaviour;
        this.hazards = hazards;
        this.staleness = new Staleness(HeapShare.HISTORY.bytes() / (isSandbox ? SANDBOXES_A_SHARE : 1), hazards::now);
        this.possible = isSandbox ? new PossibleLag(hazards, timeline) : null;
        this.capacity = capacity;
        this.random = random;
        this.timeline = timeline;
    }

    /** The older versions that a read is to see in place of recent writes. Null if it sees every write. */
    @Nullable
    Staleness seenBy(Exchange exchange, boolean consistent) {
        Staleness chosen = possible == null ? null : possible.shownTo(exchange.attempt(), consistent);
        return chosen != null || exchange.readsLatest(consistent) ? chosen : staleness;
    }

    /** Notes the hazards that could have shown a read of these rows an older version. */
    void noteChances(Exchange exchange, boolean consistent, Supplier<KeyRange> read) {
        if (possible != null && !exchange.attempt().isSpared()) {
            possible.noteChances(exchange.attempt(), consistent, read.get());
        }
    }

    /** Notes an item that only late-ttl is keeping. It has had its chance, but strikes only if the item is returned. */
    void noteFound(Exchange exchange, Table table, Item item, boolean isReturned) {
        Attempt attempt = exchange.attempt();
        if (!attempt.isSpared() && hazards.isOn(Hazard.LATE_TTL) && Expiry.isOverdue(table, item, timeline.now())) {
            attempt.noteChance(Hazard.LATE_TTL);
            if (isReturned) {
                attempt.noteStrike(Hazard.LATE_TTL);
            }
        }
    }

    void hide(Change change, Origin origin) {
        if (origin == Origin.SET_UP) {
            return;
        }
        if (possible != null) {
            possible.note(change, origin);
        }
        if (origin == Origin.TEST) {
            // An earlier write that stayed hidden would hide the test's too.
            staleness.reveal(change.key().row());
            change.indexChanges().forEach(index -> index.rows().forEach(row -> staleness.reveal(row.row())));
            return;
        }
        if (hazards.isOn(Hazard.STALE_READS)) {
            staleness.hide(
                    change.key().row(),
                    change.before(),
                    Staleness.Delay.injectedBy(Hazard.STALE_READS),
                    timeline.now());
        }
        for (IndexChange indexChange : change.indexChanges()) {
            if (indexChange.index() instanceof GlobalIndex index) {
                if (behaviour.isProduction()) {
                    hide(indexChange, replicationDelay(capacity.limiter(change.table(), index), indexChange));
                }
                if (hazards.isOn(Hazard.INDEX_LAG)) {
                    hide(indexChange, Staleness.Delay.injectedBy(Hazard.INDEX_LAG));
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
