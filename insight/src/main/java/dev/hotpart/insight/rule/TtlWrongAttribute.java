package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** TTL watches one attribute, and the items keep their expiry in another. */
final class TtlWrongAttribute extends Rule {
    /** These expire in the business's sense, and are kept. */
    private static final Set<String> RECORDS = Words.setOf(
            "coupon voucher promo offer subscription membership card license licence contract passport warranty certificate");

    private final Map<TableEvidence, Cases> items = new LinkedHashMap<>();
    private final Set<TableEvidence> usingTtl = new HashSet<>();

    TtlWrongAttribute() {
        super(
                "ttl-wrong-attribute",
                Severity.WARNING,
                "Items keep their expiry in an attribute that TTL does not watch");
    }

    @Override
    public boolean looksClosely() {
        return true;
    }

    @Override
    public void inspect(ObservedItem observed) {
        TimeToLive ttl = observed.definition().enabledTimeToLive();
        if (ttl == null || usingTtl.contains(observed.table())) {
            return;
        }
        Item item = observed.item();
        if (item.get(ttl.attribute()) != null) {
            usingTtl.add(observed.table());
        } else if (!Words.hasAny(Names.key(observed.definition().key().attributes(), item), RECORDS)) {
            item.attributes().entrySet().stream()
                    .filter(each -> each.getValue() instanceof NumberValue
                            && Times.isTime(each.getValue())
                            && (Times.namesExpiry(each.getKey())
                                    || Words.of(each.getKey()).equals(Words.of(ttl.attribute()))
                                    || Words.hasAny(each.getKey(), Times.EXPIRY_WORDS)))
                    .findFirst()
                    .ifPresent(expiry ->
                            Cases.in(items, observed.table()).add(observed).describedAs(Names.quoted(expiry.getKey())));
        }
    }

    @Override
    void assess(Assessment assessment) {
        items.forEach((table, cases) -> {
            TimeToLive ttl = table.definition().enabledTimeToLive();
            if (ttl != null && !usingTtl.contains(table)) {
                String watched = Names.quoted(ttl.attribute());
                assessment
                        .on(table)
                        .report(
                                cases,
                                "TTL watches " + watched + ", which no item has, while " + cases.detail()
                                        + " looks like an expiry time in " + count(cases.count(), "item")
                                        + cases.example()
                                        + ". Nothing will ever be deleted.",
                                "Write the time to " + watched + ", in epoch seconds, or point TTL at " + cases.detail()
                                        + ".");
            }
        });
    }
}
