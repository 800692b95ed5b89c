package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.index.IndexEntry;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.KeyAttribute;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.text.Figures;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client queries a GSI for what it has only just written. */
final class GsiReadYourWrites extends Rule {
    private static final int SLOTS = 1 << 10;

    private record Written(long space, Position position, long time, String client, CallSite site) {}

    private final Threshold within = threshold("within", MILLIS, 1_000);
    /** The latest entry written under each recent partition key, by its hash. */
    private final @Nullable Written[] latest = new Written[SLOTS];

    private final Map<PatternEvidence, Cases> queries = new LinkedHashMap<>();

    GsiReadYourWrites() {
        super("gsi-read-your-writes", Severity.NOTE, "A GSI is read for what was only just written", Need.TRAFFIC);
    }

    @Override
    public void observe(Observation seen) {
        String client = seen.call().caller().accessKey();
        if (seen.applied() != null) {
            for (Charge charge : seen.access().charges()) {
                if (charge.part() instanceof GlobalIndex index && isPut(charge, seen.after())) {
                    latest[slotOf(index, charge.position())] =
                            new Written(index.space(), charge.position(), seen.time(), client, seen.site());
                }
            }
        } else if (seen.intent() instanceof Browse browse
                && browse.source() instanceof GlobalIndex index
                && !browse.isScan()
                && seen.access().evidence() instanceof Access.PageCounts page) {
            Written written = latest[slotOf(index, browse.range().from())];
            if (written != null
                    && written.space() == index.space()
                    && !within.isMetBy(seen.time() - written.time())
                    && written.client().equals(client)
                    && written.site().mayShareStepWith(seen.site())
                    && returns(browse, page, written.position())) {
                Cases.in(queries, seen.pattern()).add(seen);
            }
        }
    }

    @Override
    void assess(Assessment assessment) {
        queries.forEach(
                (pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "call") + " read an entry that the same client had written under "
                                        + Figures.duration(within.value()) + " before" + cases.example()
                                        + ". A GSI runs behind its table, so in production the entry is sometimes missing.",
                                "Use the item that you wrote, or read it from the table with ConsistentRead. Run with --inject index-lag to see what breaks."));
    }

    /** Whether a charge is for writing an index entry, since removing one is charged too. */
    private static boolean isPut(Charge charge, @Nullable Item after) {
        Item entry = charge.key();
        for (KeyAttribute attribute : charge.part().key().attributes()) {
            if (after == null
                    || entry == null
                    || !Objects.equals(after.get(attribute.name()), entry.get(attribute.name()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean returns(Browse browse, Access.PageCounts page, Position entry) {
        if (page.itemsReturned() == 0 || !browse.range().contains(entry)) {
            return false;
        }
        return page.lastKey() == null
                || !browse.range()
                        .beyond(
                                IndexEntry.positionOf(browse.table(), browse.source(), page.lastKey()),
                                browse.forward())
                        .contains(entry);
    }

    private static int slotOf(GlobalIndex index, Position position) {
        return (int) (Ids.mix(index.space(), position.hash()) & (SLOTS - 1));
    }
}
