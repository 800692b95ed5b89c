package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Write;
import dev.hotpart.core.item.Item;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;

/** PutItem without a condition replaced an item with a different one. */
final class BlindOverwrite extends Rule {
    /**
     * After this many cases of a pattern, different bytes count as a different item, which saves parsing the old one.
     */
    private static final int CHECKED_CLOSELY = 100;

    private final Map<PatternEvidence, Cases> puts = new LinkedHashMap<>();

    BlindOverwrite() {
        super(
                "blind-overwrite",
                Severity.NOTE,
                "A put replaces an item without checking it",
                Need.TRAFFIC,
                Need.OLD_ITEMS);
    }

    @Override
    public void observe(Observation seen) {
        Write write = seen.applied();
        Item before = seen.before();
        Item after = seen.after();
        if (write == null
                || before == null
                || after == null
                || write.isConditional()
                || !seen.call().operation().equals("PutItem")
                || before.stored().equals(after.stored())) {
            return;
        }
        Cases known = puts.get(seen.pattern());
        if ((known != null && known.count() >= CHECKED_CLOSELY) || !before.equals(after)) {
            Cases.in(puts, seen.pattern()).add(seen);
        }
    }

    @Override
    void assess(Assessment assessment) {
        puts.forEach((pattern, cases) -> assessment
                .on(pattern)
                .report(
                        cases,
                        count(cases.count(), "put") + " without a condition replaced a different item" + cases.example()
                                + ".",
                        "To create, add the condition "
                                + Names.conditionOnKey(
                                        "attribute_not_exists", pattern.table().definition())
                                + ". To change, use UpdateItem or check a version."));
    }
}
