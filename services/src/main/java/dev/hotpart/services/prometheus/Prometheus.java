package dev.hotpart.services.prometheus;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.metrics.Datapoint;
import dev.hotpart.insight.metrics.Metric;
import dev.hotpart.insight.metrics.MetricId;
import dev.hotpart.insight.metrics.Metrics;
import dev.hotpart.insight.metrics.Minutes;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes each CloudWatch metric under a name in Prometheus's style. Labels name tables, indexes and operations only:
 * series that differ by access key or stream are added together.
 */
public final class Prometheus {
    private static final List<Double> PERCENTILES = List.of(50d, 90d, 99d);
    private static final long QUANTILE_WINDOW = 5 * Minutes.MINUTE;
    private static final double MILLIS_IN_A_SECOND = 1_000;

    private Prometheus() {}

    public static Response scrape(Metrics metrics, long now) {
        Map<MetricId, Datapoint> totals = metrics.totals();
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        grouped(metrics.gauges(), Long::sum).forEach((metric, values) -> all.metricSnapshot(gauge(metric, values)));
        grouped(totals, Datapoint::plus)
                .forEach((metric, values) -> all.metricSnapshot(
                        metric.hasPercentiles()
                                ? summary(metric, values, recent(metrics, metric, totals.keySet(), now))
                                : counter(metric, values)));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, all.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Response.of(200, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }

    private static MetricSnapshot gauge(Metric metric, Map<Labels, Long> values) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name(metric)).help(help(metric));
        values.forEach((labels, value) -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value((double) value)
                .build()));
        return gauge.build();
    }

    private static MetricSnapshot counter(Metric metric, Map<Labels, Datapoint> totals) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(name(metric)).help(help(metric));
        totals.forEach((labels, total) -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(total.sum())
                .build()));
        return counter.build();
    }

    private static MetricSnapshot summary(Metric metric, Map<Labels, Datapoint> totals, Map<Labels, Datapoint> recent) {
        SummarySnapshot.Builder summary =
                SummarySnapshot.builder().name(name(metric) + "_seconds").help(help(metric));
        totals.forEach((labels, total) -> summary.dataPoint(SummarySnapshot.SummaryDataPointSnapshot.builder()
                .labels(labels)
                .count(total.count())
                .sum(total.sum() / MILLIS_IN_A_SECOND)
                .quantiles(quantiles(recent.get(labels)))
                .build()));
        return summary.build();
    }

    private static Quantiles quantiles(@Nullable Datapoint recent) {
        Quantiles.Builder quantiles = Quantiles.builder();
        for (double percent : PERCENTILES) {
            Double millis = recent == null ? null : recent.percentile(percent);
            quantiles.quantile(percent / 100, millis == null ? Double.NaN : millis / MILLIS_IN_A_SECOND);
        }
        return quantiles.build();
    }

    private static Map<Labels, Datapoint> recent(Metrics metrics, Metric metric, Set<MetricId> ids, long now) {
        long end = Minutes.next(now);
        Map<Labels, Datapoint> recent = new HashMap<>();
        ids.stream()
                .filter(id -> id.metric() == metric)
                .forEach(id -> metrics.read(id, end - QUANTILE_WINDOW, end, QUANTILE_WINDOW)
                        .forEach(datapoint -> recent.merge(labels(id), datapoint, Datapoint::plus)));
        return recent;
    }

    private static <V> Map<Metric, Map<Labels, V>> grouped(Map<MetricId, V> values, BinaryOperator<V> plus) {
        return values.entrySet().stream()
                .collect(groupingBy(
                        entry -> entry.getKey().metric(),
                        toMap(entry -> labels(entry.getKey()), Map.Entry::getValue, plus)));
    }

    private static Labels labels(MetricId id) {
        Labels.Builder labels = Labels.builder();
        Optional.ofNullable(id.dimensions().table()).ifPresent(table -> labels.label("table", table));
        Optional.ofNullable(id.dimensions().index()).ifPresent(index -> labels.label("index", index));
        Optional.ofNullable(id.dimensions().operation()).ifPresent(operation -> labels.label("operation", operation));
        return labels.build();
    }

    /** Prometheus keeps the suffix {@code _count} for summaries and histograms. */
    private static String name(Metric metric) {
        return "hotpart"
                + metric.wireName()
                        .replaceAll("Count$", "")
                        .replaceAll("[A-Z]", "_$0")
                        .toLowerCase(Locale.ROOT);
    }

    private static String help(Metric metric) {
        return metric.wireName() + " in CloudWatch's namespace " + metric.cloudWatchNamespace();
    }
}
