package dev.hotpart.insight.metrics;

import static dev.hotpart.insight.metrics.Minutes.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordedMinutesTest {
    private final RecordedMinutes recorded = new RecordedMinutes();

    @Test
    void dropsTheOldestMinutesOfAnySeriesWhenFull() {
        int tables = RecordedMinutes.MAX_DATAPOINTS / 2;
        recorded.add(0, sample(Metric.CONSUMED_READ, "gone", 1));
        for (long minute = 1; minute <= 2; minute++) {
            for (int table = 0; table < tables; table++) {
                recorded.add(minute * MINUTE, sample(Metric.CONSUMED_READ, "t" + table, 1));
            }
        }
        assertThat(recorded.ids().size()).isEqualTo(tables);
        assertThat(recorded.completeSince()).isEqualTo(MINUTE);
    }

    @Test
    void keepsTheTotalOfMinutesThatHaveExpired() {
        Sample sample = sample(Metric.CONSUMED_READ, "t", 2);
        recorded.add(0, sample);
        recorded.add(Minutes.RETENTION + MINUTE, sample);
        assertThat(recorded.minutes(sample.id())).containsOnlyKeys(Minutes.RETENTION + MINUTE);
        assertThat(recorded.totals().get(sample.id()).sum()).isEqualTo(4);
    }

    @Test
    void givesPercentilesOnlyWhereEverySampleIsStillKnown() {
        IntStream.rangeClosed(1, 1_000).forEach(millis -> recorded.add(0, sample(Metric.LATENCY, "t", millis)));
        Datapoint first = recorded.minutes(sample(Metric.LATENCY, "t", 0).id()).get(0L);
        assertThat(first.percentile(90)).isCloseTo(900, within(9d));
        for (long minute = 1; minute <= RecordedMinutes.MAX_DISTRIBUTIONS; minute++) {
            recorded.add(minute * MINUTE, sample(Metric.LATENCY, "t", 5));
        }
        Datapoint second = recorded.minutes(sample(Metric.LATENCY, "t", 0).id()).get(MINUTE);
        assertThat(second.percentile(90)).isEqualTo(5);
        assertThat(first.plus(second).percentile(90)).isNull();
    }

    private static Sample sample(Metric metric, String table, double value) {
        return new Sample(new MetricId("", metric, Dimensions.of(table, null)), value);
    }
}
