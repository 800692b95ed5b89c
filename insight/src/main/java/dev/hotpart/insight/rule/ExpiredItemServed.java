package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A read returned an item whose TTL has passed. The server cannot see whether the code then checks it. */
final class ExpiredItemServed extends Rule {
    private static final int MOST_ITEMS_OF_A_PAGE = 25;
    private static final long FIVE_YEARS_IN_SECONDS = 5 * 365 * 86_400L;

    private final Map<PatternEvidence, Cases> reads = new LinkedHashMap<>();

    ExpiredItemServed() {
        super("expired-item-served", Severity.NOTE, "A read returns an item that has expired", Need.TRAFFIC);
    }

    @Override
    public boolean looksClosely() {
        return true;
    }

    @Override
    public void observe(Observation seen) {
        TimeToLive ttl = seen.intent().table().enabledTimeToLive();
        if (ttl == null || seen.intent() instanceof Write || !seen.isDone() || filtersOn(seen, ttl.attribute())) {
            return;
        }
        Stream<Item> items = Stream.concat(Stream.ofNullable(seen.after()), seen.page().stream());
        long now = seen.time() / 1_000;
        if (seen.call().exposure().strikes().contains(Hazard.LATE_TTL)
                || items.limit(MOST_ITEMS_OF_A_PAGE)
                        .anyMatch(item -> item.get(ttl.attribute()) instanceof NumberValue expiry
                                && expiry.number().doubleValue() < (double) now
                                && expiry.number().doubleValue() > (double) (now - FIVE_YEARS_IN_SECONDS))) {
            Cases.in(reads, seen.pattern()).add(seen).describedAs(Names.quoted(ttl.attribute()));
        }
    }

    @Override
    void assess(Assessment assessment) {
        reads.forEach(
                (pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "read") + " returned an item whose " + cases.detail()
                                        + " had passed" + cases.example() + ". TTL can take days to delete an item.",
                                "Compare " + cases.detail()
                                        + " with the present, in a filter or in your code. If you already do, nothing is wrong."));
    }

    private static boolean filtersOn(Observation seen, String attribute) {
        return seen.intent() instanceof Browse browse
                && browse.filter() != null
                && browse.filter().paths().anyMatch(path -> path.attribute().equals(attribute));
    }
}
