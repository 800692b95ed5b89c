package dev.hotpart.insight.alarm;

import static dev.hotpart.insight.metrics.Minutes.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.insight.metrics.Statistic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
    /** The cases that CloudWatch's guide works through. Oldest first: X breaches, 0 does not, and - is missing. */
    @ParameterizedTest
    @CsvSource({
        "3, 0-X-X, OK, OK, OK, OK",
        "3, 0----, OK, OK, OK, OK",
        "3, -----, INSUFFICIENT_DATA, , ALARM, OK",
        "3, 0XX-X, ALARM, ALARM, ALARM, ALARM",
        "3, --X--, ALARM, , ALARM, OK",
        "3, ----X, , , ALARM, OK",
        "2, 0-X-X, ALARM, ALARM, ALARM, ALARM",
        "2, 00X0X, ALARM, ALARM, ALARM, ALARM",
        "2, 0-X--, OK, OK, ALARM, OK",
        "2, ----0, OK, OK, ALARM, OK",
        "2, ---X-, ALARM, , ALARM, OK"
    })
    void judgesThreePeriodsWithGaps(
            int needed,
            String range,
            AlarmState missing,
            AlarmState ignore,
            AlarmState breaching,
            AlarmState notBreaching) {
        assertThat(Stream.of(MissingData.MISSING, MissingData.IGNORE, MissingData.BREACHING, MissingData.NOT_BREACHING)
                        .map(treatment -> evaluate(rule("Sum", needed, treatment, null), range, 1)
                                .nextState()))
                .containsExactly(missing, ignore, breaching, notBreaching);
    }

    @Test
    void canWaitForEnoughSamplesOfAPercentile() {
        AlarmRule rule = rule("p99", 3, MissingData.MISSING, true);
        assertThat(evaluate(rule, "--XXX", 999).nextState()).isNull();
        assertThat(evaluate(rule, "--XXX", 1_000).nextState()).isEqualTo(AlarmState.ALARM);
    }

    @Test
    void givesItsReasonInCloudWatchsWords() {
        Evaluation evaluation = evaluate(rule("Sum", 2, MissingData.BREACHING, null), "0-X--", 1);
        assertThat(Reasons.status(evaluation, AlarmState.ALARM, Instant.EPOCH).reason())
                .isEqualTo(
                        "Threshold Crossed: 1 out of the last 3 datapoints [5.0 (01/01/70 00:02:00)] was greater than the threshold (3.0) "
                                + "and 1 missing datapoint was treated as [Breaching] (minimum 2 datapoints for OK -> ALARM transition).");
    }

    private static AlarmRule rule(String statistic, int needed, MissingData treatment, Boolean ignoresFewSamples) {
        return new AlarmRule(
                new MetricStat("Any", "Any", Map.of(), new Statistic(statistic), 60, null),
                ComparisonOperator.ABOVE,
                3,
                3,
                needed,
                treatment,
                ignoresFewSamples);
    }

    private static Evaluation evaluate(AlarmRule rule, String range, long samples) {
        List<Evaluation.Point> points = IntStream.iterate(range.length() - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> range.charAt(i) != '-')
                .limit(rule.periods())
                .mapToObj(i -> new Evaluation.Point(i * MINUTE, range.charAt(i) == 'X' ? 5 : 1, samples))
                .toList();
        return new Evaluation(rule, range.length() * MINUTE, points);
    }
}
