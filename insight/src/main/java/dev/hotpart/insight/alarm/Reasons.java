package dev.hotpart.insight.alarm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hotpart.core.wire.Output;
import dev.hotpart.insight.metrics.MetricStat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Writes the reason for a change of state in CloudWatch's wording. */
final class Reasons {
    /** These two keep the texts within the API's limits on length. */
    private static final int MAX_LISTED = 10;

    private static final int MAX_IN_DATA = 100;

    private static final DateTimeFormatter IN_TEXT = inUtc("dd/MM/yy HH:mm:ss");
    private static final DateTimeFormatter IN_JSON = inUtc("uuuu-MM-dd'T'HH:mm:ss.SSSZ");

    private Reasons() {}

    static AlarmStatus status(Evaluation evaluation, AlarmState state, Instant now) {
        return new AlarmStatus(state, text(evaluation, state), data(evaluation, now), now);
    }

    private static String text(Evaluation evaluation, AlarmState state) {
        AlarmRule rule = evaluation.rule();
        if (state == AlarmState.INSUFFICIENT_DATA) {
            return "Insufficient Data: " + were(rule.periods(), "datapoint") + " unknown.";
        }
        boolean breach = state == AlarmState.ALARM;
        List<Evaluation.Point> crossing = evaluation.pointsThat(breach);
        StringBuilder text = new StringBuilder("Threshold Crossed: ");
        text.append(crossing.isEmpty() ? received(evaluation) : crossed(rule, crossing, breach));
        if (evaluation.filledIn() > 0) {
            text.append(" and ")
                    .append(were(evaluation.filledIn(), "missing datapoint"))
                    .append(
                            rule.treatment() == MissingData.BREACHING
                                    ? " treated as [Breaching]"
                                    : " treated as [NonBreaching]");
        }
        if (rule.datapointsToAlarm() != null && !crossing.isEmpty()) {
            int least = breach ? rule.breachesNeeded() : rule.periods() - rule.breachesNeeded() + 1;
            text.append(" (minimum ")
                    .append(some(least, "datapoint"))
                    .append(breach ? " for OK -> ALARM transition)" : " for ALARM -> OK transition)");
        }
        return text.append('.').toString();
    }

    private static String received(Evaluation evaluation) {
        int count = evaluation.points().size();
        return (count == 0 ? "no datapoints were" : were(count, "datapoint")) + " received for "
                + some(evaluation.rule().periods(), "period");
    }

    private static String crossed(AlarmRule rule, List<Evaluation.Point> crossing, boolean breach) {
        String count = rule.datapointsToAlarm() == null
                ? some(crossing.size(), "datapoint")
                : crossing.size() + " out of the last " + rule.periods() + " datapoints";
        String listed = crossing.stream()
                .limit(MAX_LISTED)
                .map(point -> point.value() + " (" + IN_TEXT.format(Instant.ofEpochMilli(point.time())) + ")")
                .collect(joining(", ", " [", "] "));
        return count + listed + verb(crossing.size()) + (breach ? " " : " not ")
                + rule.comparison().words() + " the threshold (" + rule.threshold() + ")";
    }

    private static String data(Evaluation evaluation, Instant now) {
        List<Evaluation.Point> oldestFirst = evaluation.points().stream()
                .limit(MAX_IN_DATA)
                .sorted(Comparator.comparingLong(Evaluation.Point::time))
                .toList();
        MetricStat metric = evaluation.rule().metric();
        Output data = Output.of("version", "1.0")
                .put("queryDate", IN_JSON.format(now))
                .put(
                        "startDate",
                        oldestFirst.isEmpty()
                                ? null
                                : IN_JSON.format(
                                        Instant.ofEpochMilli(oldestFirst.get(0).time())))
                .put("unit", metric.unit())
                .put("statistic", metric.statistic().name())
                .put("period", metric.periodSeconds())
                .put(
                        "recentDatapoints",
                        oldestFirst.stream().map(Evaluation.Point::value).toList())
                .put("threshold", evaluation.rule().threshold());
        return new String(data.toJson(), UTF_8);
    }

    private static String were(int count, String noun) {
        return some(count, noun) + " " + verb(count);
    }

    private static String verb(int count) {
        return count == 1 ? "was" : "were";
    }

    private static String some(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static DateTimeFormatter inUtc(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
    }
}
