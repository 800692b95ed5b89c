package dev.hotpart.insight.alarm;

import dev.hotpart.insight.metrics.Datapoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation of an alarm. CloudWatch reads a few periods more than the alarm has, and prefers older data to missing
 * data: it fills in missing periods only when that whole range holds fewer than the alarm needs.
 *
 * @param end when the newest period ends
 * @param points the latest datapoints in the range, newest first, and no more than the alarm has periods
 */
record Evaluation(AlarmRule rule, long end, List<Point> points) {
    record Point(long time, double value, long samples) {}

    /** @param range oldest first */
    static Evaluation of(AlarmRule rule, long end, List<Datapoint> range) {
        List<Point> points = new ArrayList<>();
        for (int i = range.size() - 1; i >= 0 && points.size() < rule.periods(); i--) {
            Datapoint datapoint = range.get(i);
            Double value = rule.metric().statistic().of(datapoint);
            if (value != null) {
                points.add(new Point(datapoint.time(), value, datapoint.count()));
            }
        }
        return new Evaluation(rule, end, points);
    }

    /** Null if the alarm is to stay as it is. */
    @Nullable
    AlarmState nextState() {
        if (Boolean.TRUE.equals(rule.ignoresFewSamples()) && points.stream().anyMatch(this::hasFewSamples)) {
            return null;
        }
        int breaches = pointsThat(true).size() + (rule.treatment() == MissingData.BREACHING ? missing() : 0);
        if (breaches >= rule.breachesNeeded()) {
            return AlarmState.ALARM;
        }
        if (filledIn() > 0 || !pointsThat(false).isEmpty()) {
            return AlarmState.OK;
        }
        if (rule.treatment() == MissingData.IGNORE) {
            return null;
        }
        if (points.isEmpty()) {
            return AlarmState.INSUFFICIENT_DATA;
        }
        // Too few points, all breaching: they are enough once the oldest is M periods old, M being the datapoints to
        // alarm.
        long age = (end - points.get(points.size() - 1).time()) / rule.metric().periodMillis();
        return age >= rule.breachesNeeded() ? AlarmState.ALARM : null;
    }

    List<Point> pointsThat(boolean breach) {
        return points.stream()
                .filter(point -> rule.comparison().isBreached(point.value(), rule.threshold()) == breach)
                .toList();
    }

    /** How many missing periods are treated as breaching or as not breaching. */
    int filledIn() {
        return rule.treatment() == MissingData.BREACHING || rule.treatment() == MissingData.NOT_BREACHING
                ? missing()
                : 0;
    }

    private int missing() {
        return rule.periods() - points.size();
    }

    /** CloudWatch needs ten samples beyond the percentile. */
    private boolean hasFewSamples(Point point) {
        Double percent = rule.metric().statistic().percent();
        double tail = percent == null ? 0 : Math.min(percent, 100 - percent);
        return tail > 0 && point.samples() * tail < 10 * 100;
    }
}
