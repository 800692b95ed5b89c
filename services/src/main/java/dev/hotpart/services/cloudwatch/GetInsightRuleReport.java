package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.contributor.InsightRule;
import dev.hotpart.insight.contributor.KeyMinute;
import dev.hotpart.insight.metrics.Minutes;
import dev.hotpart.insight.sketch.TopKeys;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For SampleCount, Minimum, Maximum and Average, one observation is one key's total in one minute. */
final class GetInsightRuleReport implements ServiceOperation {
    private static final int MAX_CONTRIBUTORS = 25;
    private static final Shape INPUT = structure("GetInsightRuleReportInput")
            .with("RuleName", string().required().length(1, 1024))
            .with(TimeRange.SHAPE)
            .with("Period", MetricShapes.PERIOD.required())
            .with("MaxContributorCount", integer().that(Constraint.atLeast(1)))
            .with(
                    "Metrics",
                    listOf(string().oneOf(
                                    "UniqueContributors",
                                    "MaxContributorValue",
                                    "SampleCount",
                                    "Sum",
                                    "Minimum",
                                    "Maximum",
                                    "Average")))
            .with("OrderBy", string().oneOf("Sum", "Maximum"));

    /** @param weights each key's total in the period */
    private record Period(Instant start, List<KeyMinute> minutes, Map<List<Scalar>, Double> weights) {
        double statistic(String name) {
            DoubleSummaryStatistics observations =
                    observations(minutes).mapToDouble(TopKeys.Entry::weight).summaryStatistics();
            return switch (name) {
                case "UniqueContributors" -> weights.size();
                case "MaxContributorValue" -> Collections.max(weights.values());
                case "SampleCount" -> observations.getCount();
                case "Sum" -> total(minutes);
                case "Minimum" -> observations.getMin();
                case "Maximum" -> observations.getMax();
                default -> observations.getAverage();
            };
        }
    }

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public Output run(Input request, Context context) {
        long count = request.number("MaxContributorCount", 10);
        if (count > MAX_CONTRIBUTORS) {
            throw ServiceError.Type.INVALID_VALUE.saying(
                    "MaxContributorCount can be at most " + MAX_CONTRIBUTORS + " for DynamoDB's rules.");
        }
        InsightRule rule = DescribeInsightRules.rules(context)
                .filter(each -> each.name().equals(request.string("RuleName")))
                .findAny()
                .orElseThrow(() -> ServiceError.Type.NO_SUCH_RESOURCE.saying(
                        "There is no rule named " + request.string("RuleName") + "."));
        TimeRange range = TimeRange.of(request);
        List<KeyMinute> minutes = context.monitor().contributors().minutes(rule, range.from(), range.to());
        List<Period> periods =
                periods(minutes, range.from(), Math.max(Minutes.MINUTE, MetricShapes.period(request) * 1_000));
        List<TopKeys.Entry<List<Scalar>>> ranking =
                request.string("OrderBy", "Sum").equals("Sum") ? KeyMinute.ranking(minutes) : byMaximum(minutes);
        return Output.of("KeyLabels", rule.keyLabels())
                .put("AggregationStatistic", "Sum")
                .put("AggregateValue", total(minutes))
                .put("ApproximateUniqueCount", ranking.size())
                .put(
                        "Contributors",
                        ranking.stream()
                                .limit(count)
                                .map(key -> describe(key, periods))
                                .toList())
                .put(
                        "MetricDatapoints",
                        periods.stream()
                                .map(period -> describe(period, request.strings("Metrics")))
                                .toList());
    }

    private static List<Period> periods(List<KeyMinute> minutes, long from, long length) {
        Map<Long, List<KeyMinute>> byStart = minutes.stream()
                .collect(groupingBy(
                        minute -> from + Minutes.floor(minute.time() - from, length),
                        TreeMap::new,
                        Collectors.toList()));
        return byStart.entrySet().stream()
                .map(each -> new Period(
                        Instant.ofEpochMilli(each.getKey()),
                        each.getValue(),
                        observations(each.getValue())
                                .collect(toMap(TopKeys.Entry::key, TopKeys.Entry::weight, Double::sum))))
                .toList();
    }

    private static List<TopKeys.Entry<List<Scalar>>> byMaximum(List<KeyMinute> minutes) {
        Set<List<Scalar>> listed = new HashSet<>();
        return observations(minutes)
                .sorted(Comparator.comparingDouble(entry -> -entry.weight()))
                .filter(entry -> listed.add(entry.key()))
                .toList();
    }

    private static Stream<TopKeys.Entry<List<Scalar>>> observations(List<KeyMinute> minutes) {
        return minutes.stream().flatMap(minute -> minute.top().stream());
    }

    private static double total(List<KeyMinute> minutes) {
        return minutes.stream().mapToDouble(KeyMinute::total).sum();
    }

    private static Output describe(TopKeys.Entry<List<Scalar>> contributor, List<Period> periods) {
        return Output.of("Keys", contributor.key().stream().map(Scalar::text).toList())
                .put("ApproximateAggregateValue", contributor.weight())
                .put(
                        "Datapoints",
                        periods.stream()
                                .filter(period -> period.weights().containsKey(contributor.key()))
                                .map(period -> Output.of("Timestamp", period.start())
                                        .put(
                                                "ApproximateValue",
                                                period.weights().get(contributor.key())))
                                .toList());
    }

    private static Output describe(Period period, List<String> statistics) {
        Output datapoint = Output.of("Timestamp", period.start());
        new LinkedHashSet<>(statistics).forEach(name -> datapoint.put(name, period.statistic(name)));
        return datapoint;
    }
}
