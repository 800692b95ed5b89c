package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Get;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Query or Scan is followed by a GetItem for each of its results. */
final class GetPerResult extends Rule {
    private static final int MOST_RESULTS = 100;
    private static final int MOST_PARTS = 5_000;
    private static final int SHARED = -1;

    /** The results of the latest read, by the parts of their values that a key could be made from. */
    private static final class Listing {
        final PatternEvidence pattern;
        final EarlierCall call;
        final Map<Integer, Integer> resultByPart = new HashMap<>();
        final BitSet fetched = new BitSet();
        int results;

        Listing(Observation seen) {
            pattern = seen.pattern();
            call = EarlierCall.of(seen);
        }

        void add(Item item) {
            int result = results++;
            partsOf(item)
                    .takeWhile(part -> resultByPart.size() < MOST_PARTS)
                    .forEach(
                            part -> resultByPart.merge(part, result, (one, other) -> one.equals(other) ? one : SHARED));
        }

        /** Whether the key is made from a result that had not been fetched yet. */
        boolean fetches(Item key) {
            int before = fetched.cardinality();
            partsOf(key)
                    .map(part -> resultByPart.getOrDefault(part, SHARED))
                    .filter(result -> result != SHARED && !fetched.get(result))
                    .findFirst()
                    .ifPresent(fetched::set);
            return fetched.cardinality() > before;
        }
    }

    private final Threshold minGets = threshold("min-gets", COUNT, 3);
    private final Map<PatternEvidence, Cases> listings = new LinkedHashMap<>();
    private @Nullable Listing latest;

    GetPerResult() {
        super("get-per-result", Severity.WARNING, "Each result of a Query gets a GetItem of its own", Need.TRAFFIC);
    }

    @Override
    public boolean looksClosely() {
        return true;
    }

    @Override
    public void observe(Observation seen) {
        Listing listing = latest;
        if (seen.intent() instanceof Browse browse && !seen.page().isEmpty()) {
            if (listing == null || browse.startKey() == null || !listing.pattern.equals(seen.pattern())) {
                listing = new Listing(seen);
                latest = listing;
            }
            seen.page().stream()
                    .limit(Math.max(0, MOST_RESULTS - listing.results))
                    .map(SmallItems::keep)
                    .filter(Objects::nonNull)
                    .forEach(listing::add);
        } else if (listing != null
                && seen.intent() instanceof Get get
                && seen.isAlone()
                && seen.isDone()
                && listing.call.mayLeadTo(seen)
                && listing.fetches(get.keyAttributes())
                && listing.fetched.cardinality() == (long) minGets.value()) {
            Cases.in(listings, seen.pattern())
                    .add(seen)
                    .relatedTo(listing.call.site())
                    .describedAs(listing.pattern.key().operation() + listing.call.where());
        }
    }

    @Override
    void assess(Assessment assessment) {
        listings.forEach(
                (pattern, cases) -> assessment
                        .on(pattern)
                        .asNoteUnless(cases.areLabelled())
                        .report(
                                cases,
                                count(cases.count(), "time") + ", the results of a " + cases.detail()
                                        + " were fetched one call at a time" + cases.example()
                                        + ". The calls, and the wait, grow with the number of results.",
                                "Fetch up to 100 at once with BatchGetItem, or have the first read return the attributes that you need."));
    }

    private static Stream<Integer> partsOf(Item item) {
        return item.attributes().values().stream()
                .flatMap(value ->
                        value instanceof Scalar scalar ? Words.partsOf(scalar.text()).stream() : Stream.empty())
                .flatMap(part -> Stream.of(part, Words.withoutLabel(part)))
                .map(part -> part.toLowerCase(Locale.ROOT).hashCode());
    }
}
