package dev.hotpart.insight.metrics;

import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.memory.HeapShare;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The minutes in which something happened. When it is full, the oldest go first, whichever series they are of. */
final class RecordedMinutes {
    private static final int DATAPOINT_BYTES = 160;
    static final int MAX_DATAPOINTS = (int) Math.min(100_000, HeapShare.HISTORY.bytes() / DATAPOINT_BYTES);
    static final int MAX_DISTRIBUTIONS = 4_000;

    private static final class MetricSeries {
        final MetricId id;
        final NavigableMap<Long, Datapoint> minutes = new TreeMap<>();
        final Datapoint total;

        @Nullable
        Datapoint open;

        MetricSeries(MetricId id, long start) {
            this.id = id;
            this.total = new Datapoint(start);
        }
    }

    private final Map<MetricId, MetricSeries> series = new HashMap<>();

    /** The order of eviction: one entry for each datapoint, naming its series, oldest first. */
    private final Deque<MetricSeries> byAge = new ArrayDeque<>();

    private final Deque<Datapoint> withDistribution = new ArrayDeque<>();
    private long completeSince;

    void add(long minute, Sample sample) {
        MetricSeries target = series.computeIfAbsent(sample.id(), id -> new MetricSeries(id, minute));
        Datapoint open = target.open;
        if (open == null || open.time() != minute) {
            open = target.minutes.computeIfAbsent(minute, absent -> begin(target, minute));
            target.open = open;
            dropOld(minute);
        }
        open.add(sample.value());
        target.total.add(sample.value());
    }

    NavigableMap<Long, Datapoint> minutes(MetricId id) {
        MetricSeries found = series.get(id);
        return found == null ? Collections.emptyNavigableMap() : found.minutes;
    }

    Set<MetricId> ids() {
        return series.keySet();
    }

    Map<MetricId, Datapoint> totals() {
        return series.values().stream()
                .collect(toMap(each -> each.id, each -> new Datapoint(each.total.time()).plus(each.total)));
    }

    /** Datapoints before this time may have been dropped, so a gap there does not mean an idle minute. */
    long completeSince() {
        return completeSince;
    }

    private Datapoint begin(MetricSeries owner, long minute) {
        Datapoint datapoint = new Datapoint(minute);
        byAge.add(owner);
        if (owner.id.metric().hasPercentiles()) {
            datapoint.keepDistribution();
            withDistribution.add(datapoint);
        }
        return datapoint;
    }

    private void dropOld(long now) {
        while (byAge.size() > MAX_DATAPOINTS || byAge.element().minutes.firstKey() < now - Minutes.RETENTION) {
            MetricSeries oldest = byAge.remove();
            completeSince = Math.max(
                    completeSince, Minutes.next(oldest.minutes.pollFirstEntry().getKey()));
            if (oldest.minutes.isEmpty()) {
                series.remove(oldest.id);
            }
        }
        if (withDistribution.size() > MAX_DISTRIBUTIONS) {
            withDistribution.remove().dropDistribution();
        }
    }
}
