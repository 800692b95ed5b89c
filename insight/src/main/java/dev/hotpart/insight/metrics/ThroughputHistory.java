package dev.hotpart.insight.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.Throughput;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The throughput that each table and GSI has been set to over time. Gauges and idle minutes are derived from it. */
final class ThroughputHistory {
    private static final int MAX_PAST_SPANS = 20_000;
    private static final long NOT_ENDED = Long.MAX_VALUE;

    /** A table or GSI. CloudWatch knows it by name, so one that is made anew carries on the same series. */
    record SeriesOwner(String namespace, Dimensions dimensions) {
        static SeriesOwner of(MetricId id) {
            return new SeriesOwner(id.namespace(), id.dimensions());
        }
    }

    record Span(long from, long to, Throughput throughput) {
        boolean isCurrent() {
            return to == NOT_ENDED;
        }

        long lastChange() {
            return isCurrent() ? from : to;
        }
    }

    private final Map<SeriesOwner, Deque<Span>> spans = new HashMap<>();
    private final Map<Long, Set<SeriesOwner>> resourcesByTable = new HashMap<>();

    /** The order of eviction: one entry for each span that has ended, naming its owner, oldest first. */
    private final Deque<SeriesOwner> byAge = new ArrayDeque<>();

    void define(Table table, long now) {
        Map<SeriesOwner, Throughput> parts = new HashMap<>();
        parts.put(resource(table, null), table.provisioning().current());
        table.globalIndexes()
                .forEach(index -> parts.put(
                        resource(table, index.name()), index.provisioning().current()));
        for (SeriesOwner earlier : resourcesByTable.getOrDefault(table.space(), Set.of())) {
            if (!latest(earlier).throughput().equals(parts.get(earlier))) {
                end(earlier, now);
            }
        }
        parts.forEach((resource, throughput) -> {
            Deque<Span> history = spans.computeIfAbsent(resource, absent -> new ArrayDeque<>(1));
            if (history.isEmpty() || !history.getLast().isCurrent()) {
                history.add(new Span(now, NOT_ENDED, throughput));
            }
        });
        resourcesByTable.put(table.space(), Set.copyOf(parts.keySet()));
    }

    void remove(Table table, long now) {
        requireNonNullElse(resourcesByTable.remove(table.space()), Set.<SeriesOwner>of())
                .forEach(resource -> end(resource, now));
    }

    /** Oldest first; none for a metric that does not follow from definitions. */
    List<Span> spans(MetricId id) {
        Deque<Span> history = id.metric().kind() == Metric.Kind.EVENT ? null : spans.get(SeriesOwner.of(id));
        return history == null ? List.of() : List.copyOf(history);
    }

    /** Gives each series that follows from a definition, with each span in which it has a value. */
    void forEach(BiConsumer<MetricId, Span> action) {
        spans.forEach((resource, history) -> {
            for (Span span : history) {
                for (Metric metric : Metric.values()) {
                    if (metric.idleValue(span.throughput()) != null) {
                        action.accept(new MetricId(resource.namespace(), metric, resource.dimensions()), span);
                    }
                }
            }
        });
    }

    private void end(SeriesOwner resource, long now) {
        Deque<Span> history = requireNonNull(spans.get(resource));
        Span last = history.removeLast();
        history.add(new Span(last.from(), now, last.throughput()));
        byAge.add(resource);
        if (byAge.size() > MAX_PAST_SPANS) {
            spans.computeIfPresent(byAge.remove(), (oldest, its) -> {
                its.removeFirst();
                return its.isEmpty() ? null : its;
            });
        }
    }

    private Span latest(SeriesOwner resource) {
        return requireNonNull(spans.get(resource)).getLast();
    }

    private static SeriesOwner resource(Table table, @Nullable String index) {
        return new SeriesOwner(table.identity().namespace(), Dimensions.of(table.name(), index));
    }
}
