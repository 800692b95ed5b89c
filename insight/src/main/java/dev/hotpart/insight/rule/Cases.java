package dev.hotpart.insight.rule;

import dev.hotpart.core.call.CallSite;
import dev.hotpart.insight.evidence.CallSources;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.sketch.Distinct;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A count of the times that something happened, or of the distinct items that it is true of, with the first few keys.
 */
final class Cases {
    private static final int EXAMPLES = 3;
    private static final int EXACT_ITEMS = 1_024;

    private final Set<String> keys = new LinkedHashSet<>();
    private final Distinct items = new Distinct(EXACT_ITEMS);
    private long times;
    private final CallSources sources = new CallSources();

    static <K> Cases in(Map<K, Cases> all, K subject) {
        return all.computeIfAbsent(subject, first -> new Cases());
    }

    void add(Observation seen) {
        add(wantsExample() ? seen.keyText() : "", seen.call().caller().callSite());
    }

    void add(String key, CallSite site) {
        if (wantsExample() && !key.isEmpty()) {
            keys.add(key);
        }
        sources.add(site);
        times++;
    }

    /** An item counts once, however often it is observed. */
    void add(ObservedItem observed) {
        add(
                wantsExample() ? Names.key(observed.definition().key().attributes(), observed.item()) : "",
                observed.callSite());
        items.add(observed.itemId());
    }

    long count() {
        return items.count() > 0 ? items.count() : times;
    }

    Set<String> keys() {
        return keys;
    }

    CallSources sources() {
        return sources;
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
