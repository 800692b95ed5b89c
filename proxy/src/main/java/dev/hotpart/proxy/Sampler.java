package dev.hotpart.proxy;

import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.wire.Output;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Copies the first items of each of the upstream's tables, once, into the local instance for the advisor to read. */
final class Sampler {
    private static final int MOST_ITEMS = 2_000;
    private static final double UNITS_OF_LARGEST_ITEM = Units.read(Item.MAX_SIZE, false);
    private static final double UNITS_OF_LARGEST_PAGE = Units.read((1 << 20) + Item.MAX_SIZE, false);

    private static final Traits SCAN = Traits.onItems(Traits.Effect.READS, Traits.Grouping.ALONE, Scope.ONE_PAGE);

    private final DynamoDb local;
    private final ProxySettings settings;
    private final Set<Long> sampled = new HashSet<>();

    Sampler(DynamoDb local, ProxySettings settings) {
        this.local = local;
        this.settings = settings;
    }

    /** @param problems is given a sentence for each table that cannot be read */
    synchronized void sampleNewTables(Consumer<String> problems) {
        for (Table table : local.engine().catalog().tables()) {
            try {
                if (sampled.add(table.space())) {
                    sample(table);
                }
            } catch (ApiException refusal) {
                problems.accept("The items of " + table.name() + " were not all sampled: " + refusal.text());
            }
        }
    }

    /** Each page is limited to what the budget could pay for if every item were of the largest size. */
    private void sample(Table table) {
        double left = (double) settings.sampleUnits();
        Item start = null;
        for (int items = 0; items < MOST_ITEMS && left >= UNITS_OF_LARGEST_ITEM; ) {
            int limit = left >= UNITS_OF_LARGEST_PAGE ? MOST_ITEMS - items : (int) (left / UNITS_OF_LARGEST_ITEM);
            UpstreamReply page = UpstreamReply.of(
                    SCAN,
                    OwnCalls.send(
                            settings.upstream(),
                            "Scan",
                            Output.of("TableName", table.name())
                                    .put("Limit", limit)
                                    .put("ExclusiveStartKey", start)
                                    .put("ReturnConsumedCapacity", "TOTAL")));
            if (page.error() != null) {
                throw new ApiException(
                        page.error(),
                        "the upstream answered with " + page.error().code() + ".");
            }
            for (Item item : page.body().items("Items")) {
                local.setUp(
                        MirroredTables.NAMESPACE,
                        "PutItem",
                        Output.of("TableName", table.name()).put("Item", item).toJson());
                items++;
            }
            if (!page.body().has("LastEvaluatedKey")) {
                return;
            }
            start = page.body().item("LastEvaluatedKey");
            left -= page.consumedCapacity().stream()
                    .mapToDouble(consumed -> consumed.decimal(ReplyShapes.UNITS))
                    .findFirst()
                    .orElse(UNITS_OF_LARGEST_PAGE);
        }
    }
}
