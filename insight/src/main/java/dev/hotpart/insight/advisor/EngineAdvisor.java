package dev.hotpart.insight.advisor;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.engine.Behaviour;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives an advisor an engine's calls and stored items. Nothing of the advisor is loaded before the first call. */
public final class EngineAdvisor implements Consumer<Call> {
    private static final int MOST_ITEMS = 2_000;
    private static final int MOST_BYTES = 4 << 20;
    private static final int MOST_FURTHER_PARTITIONS = 64;

    private final Engine engine;
    private final AdvisorSettings settings;
    private final Supplier<Prices> prices;
    /** The definition under which each table's items were last sampled, by its key space. */
    private final Map<Long, Table> sampled = new HashMap<>();
    /** Tables that were there at the last reset. Their items are of the past, and would bring its findings back. */
    private Set<Long> forgotten = Set.of();

    private volatile @Nullable Advisor advisor;

    /** @param prices asked for only when there is a report to make */
    public EngineAdvisor(Engine engine, AdvisorSettings settings, Supplier<Prices> prices) {
        this.engine = engine;
        this.settings = settings;
        this.prices = prices;
    }

    @Override
    public void accept(Call call) {
        Advisor current = advisor;
        (current == null ? advisor() : current).accept(call);
    }

    public synchronized Report report(Ending ending) {
        Advisor current = advisor();
        long now = engine.timeline().now();
        List<Table> tables = engine.catalog().tables();
        sampled.keySet().retainAll(tables.stream().map(Table::space).collect(toSet()));
        for (Table table : tables) {
            boolean isNew = !table.equals(sampled.put(table.space(), table)) && !forgotten.contains(table.space());
            current.inspect(table, isNew ? engine.catalog().lease(() -> sample(table)) : List.of(), now);
        }
        Behaviour behaviour = engine.behaviour();
        return current.report(
                behaviour.mode().name().toLowerCase(Locale.ROOT),
                engine.injected(),
                behaviour.seed(),
                prices.get(),
                ending,
                now);
    }

    public synchronized void reset() {
        advisor = null;
        forgotten = engine.catalog().tables().stream().map(Table::space).collect(toSet());
    }

    private synchronized Advisor advisor() {
        Advisor current = requireNonNullElseGet(
                advisor, () -> new Advisor(settings, engine.behaviour().model()));
        advisor = current;
        return current;
    }

    /**
     * The first items, then one from each of the next partition keys, so that one large key cannot pass for them all.
     */
    private List<Item> sample(Table table) {
        List<Item> items = new ArrayList<>();
        if (engine.catalog().current(table.identity()) == null) {
            return items;
        }
        KeyRange all = KeyRange.all(table.space());
        Cursor rows = new Cursor(engine.store(), all, true, MOST_ITEMS);
        long bytes = 0;
        int further = 0;
        for (Row row = rows.next(); row != null && further < MOST_FURTHER_PARTITIONS; row = rows.next()) {
            items.add(Item.fromStored(row.value()));
            bytes += row.value().length();
            if (items.size() >= MOST_ITEMS || bytes >= MOST_BYTES) {
                further++;
                rows = new Cursor(engine.store(), all.beyond(row.position().withSort(Bytes.END), true), true, 1);
            }
        }
        return items;
    }
}
