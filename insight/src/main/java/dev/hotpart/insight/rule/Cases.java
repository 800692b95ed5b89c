package dev.hotpart.insight.rule;

import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.sketch.Distinct;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A count of the times that something happened, or of the distinct items that it is true of, with the first few keys.
 */
final class Cases {
    private static final int EXAMPLES = 3;
    private static final int EXACT_ITEMS = 1_024;

    private final Set<String> keys = new LinkedHashSet<>();
    private final Distinct items = new Distinct(EXACT_ITEMS);
    private long times;
    private @Nullable String callSite;

    static <K> Cases in(Map<K, Cases> all, K subject) {
        return all.computeIfAbsent(subject, first -> new Cases());
    }

    void add(Observation seen) {
        add(wantsExample() ? seen.keyText() : "", seen.call().caller().callSite());
    }

    void add(String key, @Nullable String site) {
        if (wantsExample() && !key.isEmpty()) {
            keys.add(key);
        }
        callSite = callSite == null ? site : callSite;
        times++;
    }

    /** An item counts once, however often it is observed. */
    void add(ObservedItem observed) {
        add(
                wantsExample() ? Names.key(observed.definition().key().attributes(), observed.item()) : "",
                observed.write() == null
                        ? null
                        : observed.write().call().caller().callSite());
        items.add(observed.itemId());
    }

    long count() {
        return items.count() > 0 ? items.count() : times;
    }

    Set<String> keys() {
        return keys;
    }

    @Nullable
    String callSite() {
        return callSite;
    }

    /** Such as {@code (such as pk = A)}, to follow a clause; empty if no case had a key. */
    String example() {
        return keys.isEmpty()
                ? ""
                : (count() == 1 ? " (" : " (such as ") + keys.iterator().next() + ")";
    }

    private boolean wantsExample() {
        return times < EXAMPLES;
    }
}
