package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.BYTES;
import static dev.hotpart.insight.text.Figures.bytes;
import static dev.hotpart.insight.text.Figures.count;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.call.Get;
import dev.hotpart.core.capacity.Price;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.text.Figures;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Items are large enough for every call on them to be expensive. */
final class LargeItem extends Rule {
    private record Largest(int size, Map.Entry<String, Integer> attribute) {}

    private final Threshold size = threshold("size", BYTES, 100 * 1_024);
    private final Map<TableEvidence, Cases> items = new LinkedHashMap<>();
    private final Map<TableEvidence, Largest> largest = new HashMap<>();

    LargeItem() {
        super("large-item", Severity.WARNING, "Items are large");
    }

    /** Reads count too, since a proxy may never see the item written. */
    @Override
    public void observe(Observation seen) {
        Item found = seen.intent() instanceof Get ? seen.after() : null;
        if (found != null && found.size() > size.value() && !largest.containsKey(seen.table())) {
            inspect(new ObservedItem(
                    seen.table(),
                    found,
                    seen.itemId(),
                    seen.time(),
                    seen.call().caller().callSite(),
                    null));
        }
    }

    @Override
    public void inspect(ObservedItem observed) {
        Item item = observed.item();
        if (item.size() > size.value()) {
            Cases.in(items, observed.table()).add(observed);
            largest.compute(
                    observed.table(),
                    (table, known) -> known != null && known.size() >= item.size()
                            ? known
                            : new Largest(item.size(), Attributes.largest(Attributes.sizes(item))));
        }
    }

    @Override
    void assess(Assessment assessment) {
        items.forEach((table, cases) -> {
            Largest item = requireNonNull(largest.get(table));
            int attribute = item.attribute().getValue();
            assessment
                    .on(table)
                    .report(
                            cases,
                            count(cases.count(), "item") + " passed " + bytes(size.value()) + cases.example()
                                    + ". The largest is " + bytes(item.size()) + ", of which "
                                    + item.attribute().getKey() + " is " + bytes(attribute) + ". The limit is "
                                    + bytes(Item.MAX_SIZE) + ".",
                            2 * attribute < item.size()
                                    ? "Split the item into several under one partition key, or move its bulk, starting with "
                                            + item.attribute().getKey() + ", to S3."
                                    : "Move " + item.attribute().getKey() + " to S3 and keep its object key: "
                                            + assessment.saving(
                                                    table,
                                                    Direction.WRITE,
                                                    Units.write(item.size()),
                                                    Units.write(item.size() - attribute),
                                                    "writes")
                                            + ", less S3's "
                                            + Figures.dollars(
                                                    assessment.prices().of(Price.S3_MILLION_PUTS)) + ".");
        });
    }
}
