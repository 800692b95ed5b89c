package dev.hotpart.insight.plan;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.index.IndexEntry;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Index;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.report.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The best read that a table and its indexes offer for a declared access pattern.
 *
 * @param keyCondition empty for a Scan
 * @param filtered the attributes that the key cannot narrow by
 * @param isSorted whether items come in the order asked for
 * @param unprojected the attributes that are needed, and that the index does not hold
 */
public record ReadPlan(
        ReadRequirement requirement,
        Keyed source,
        Read read,
        List<String> keyCondition,
        List<String> filtered,
        boolean isSorted,
        List<String> unprojected) {
    public enum Read {
        GET_ITEM("GetItem"),
        QUERY("Query"),
        SCAN("Scan");

        private final String operation;

        Read(String operation) {
            this.operation = operation;
        }

        @Override
        public String toString() {
            return operation;
        }
    }

    /** Reading items only to drop them is worst, then reading them all to sort them. A tie goes to the table. */
    private static final Comparator<ReadPlan> BEST_FIRST = Comparator.<ReadPlan>comparingInt(
                    plan -> plan.filtered.size())
            .thenComparing(plan -> !plan.isSorted)
            .thenComparingInt(plan -> plan.unprojected.size());

    public static ReadPlan best(Table table, ReadRequirement requirement) {
        return Stream.<Keyed>concat(Stream.of(table), table.indexes().stream())
                .filter(source -> !(requirement.consistent() && source instanceof GlobalIndex))
                .filter(source -> requirement
                        .known()
                        .containsAll(requirement.inside(source.key().partition())))
                .map(source -> byKey(table, source, requirement))
                .reduce(BinaryOperator.minBy(BEST_FIRST))
                .orElseGet(() -> scan(table, requirement));
    }

    private static ReadPlan scan(Table table, ReadRequirement requirement) {
        List<String> filtered = Stream.concat(requirement.known().stream(), Stream.ofNullable(requirement.range()))
                .toList();
        return new ReadPlan(requirement, table, Read.SCAN, List.of(), filtered, requirement.order() == null, List.of());
    }

    /** A sort key narrows by its parts from the left, without gaps. Only the part after those is in order. */
    private static ReadPlan byKey(Table table, Keyed source, ReadRequirement requirement) {
        List<String> sort = requirement.inside(source.key().sort());
        List<String> leading =
                sort.stream().takeWhile(requirement.known()::contains).toList();
        List<String> matched = Stream.concat(requirement.inside(source.key().partition()).stream(), leading.stream())
                .distinct()
                .toList();
        List<String> condition =
                new ArrayList<>(matched.stream().map(name -> name + " = ?").toList());
        if (source instanceof Table && leading.size() == sort.size()) {
            return new ReadPlan(requirement, source, Read.GET_ITEM, List.copyOf(condition), List.of(), true, List.of());
        }
        String next = leading.size() < sort.size() ? sort.get(leading.size()) : null;
        List<String> filtered = new ArrayList<>(requirement.known());
        filtered.removeAll(matched);
        if (next != null && next.equals(requirement.range())) {
            condition.add(next + " in a range");
        } else if (requirement.range() != null) {
            filtered.add(requirement.range());
        }
        String orderedBy =
                requirement.order() == null ? null : requirement.order().attribute();
        boolean isSorted = orderedBy == null
                || orderedBy.equals(next)
                || requirement.known().contains(orderedBy);
        List<String> unprojected = Stream.concat(requirement.returns().stream(), filtered.stream())
                .distinct()
                .filter(name -> source instanceof Index index
                        && !IndexEntry.isProjected(table, index, name)
                        && !requirement.inside(table.key().attributes()).contains(name)
                        && !requirement.inside(index.key().attributes()).contains(name))
                .toList();
        return new ReadPlan(
                requirement, source, Read.QUERY, List.copyOf(condition), List.copyOf(filtered), isSorted, unprojected);
    }

    /** Whether a key reads just the items wanted, in order, with all that is needed of them. */
    public boolean isServed() {
        return read != Read.SCAN && filtered.isEmpty() && isSorted && unprojected.isEmpty();
    }

    public Answer answer(String table) {
        ReadRequirement.Order order = requirement.order();
        String condition =
                keyCondition.isEmpty() && read != Read.SCAN ? "a fixed key" : String.join(" and ", keyCondition);
        String how = Stream.of(
                        condition,
                        order != null && order.descending() && isSorted && read == Read.QUERY ? "backwards" : "",
                        filtered.isEmpty() ? "" : "filter on " + String.join(" and ", filtered),
                        order == null || isSorted ? "" : "sort by " + order.attribute() + " yourself",
                        unprojected.isEmpty() ? "" : "fetch " + String.join(" and ", unprojected) + " from the table")
                .filter(step -> !step.isEmpty())
                .collect(joining(", "));
        return new Answer(
                requirement.name(),
                table,
                source instanceof Index index ? index.name() : null,
                read.toString(),
                how,
                isServed());
    }
}
