package dev.hotpart.simulator.workload;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Tables, and the calls made to them from midnight UTC until the duration is up. */
public record Workload(
        long durationMillis,
        Model model,
        List<TableDesign> tables,
        Map<TableOrGsi, Sizing> sizings,
        List<CallPattern> patterns) {
    public Sizing sizing(TableOrGsi resource) {
        return requireNonNull(sizings.get(resource));
    }

    /**
     * What a table or GSI of this table holds. An expired item stays until TTL deletes it, on average after half its
     * longest delay.
     */
    public Storage storage(TableDesign table, TableOrGsi resource) {
        long life = table.ttlMillis() == 0 ? 0 : table.ttlMillis() + model.whole(Setting.TTL_DELAY_MAX) / 2;
        List<Growth> growth = patterns.stream()
                .flatMap(pattern -> pattern.actions().stream()
                        .filter(action -> action.target().table().equals(table.name()))
                        .flatMap(action -> action.growth(pattern.meanRate(durationMillis))))
                .filter(each -> each.resource().equals(resource))
                .toList();
        return new Storage((double) requireNonNull(table.storedBytes().get(resource)), life, growth);
    }

    public TableDesign table(TableOrGsi resource) {
        return tables.stream()
                .filter(table -> table.name().equals(resource.table()))
                .findFirst()
                .orElseThrow();
    }

    public Workload withSizing(TableOrGsi resource, UnaryOperator<Sizing> change) {
        return withSizings((each, sizing) -> each.equals(resource) ? change.apply(sizing) : sizing);
    }

    public Workload withSizings(BiFunction<TableOrGsi, Sizing, Sizing> change) {
        Map<TableOrGsi, Sizing> changed = new LinkedHashMap<>(sizings);
        changed.replaceAll(change);
        return new Workload(durationMillis, model, tables, changed, patterns);
    }

    public Workload withPatterns(UnaryOperator<CallPattern> change) {
        return new Workload(
                durationMillis,
                model,
                tables,
                sizings,
                patterns.stream().map(change).toList());
    }

    public Workload withModel(Model other) {
        return new Workload(durationMillis, other, tables, sizings, patterns);
    }

    public Workload times(double factor) {
        return withPatterns(pattern -> pattern.times(factor));
    }
}
