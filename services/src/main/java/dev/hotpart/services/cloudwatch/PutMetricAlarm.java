package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.decimal;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.AlarmDefinition;
import dev.hotpart.insight.alarm.AlarmRule;
import dev.hotpart.insight.alarm.AlarmState;
import dev.hotpart.insight.alarm.Alarms;
import dev.hotpart.insight.alarm.ComparisonOperator;
import dev.hotpart.insight.alarm.MissingData;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import dev.hotpart.services.api.TagEdits;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

final class PutMetricAlarm implements ServiceOperation {
    private static final int MAX_ALARMS = 5_000;
    private static final Shape ACTIONS = listOf(string().length(1, 1024)).that(Constraint.maxLength(5));
    private static final List<String> SINGLE_METRIC =
            List.of("Namespace", "MetricName", "Period", "Statistic", "ExtendedStatistic", "Unit");
    private static final Shape INPUT = structure("PutMetricAlarmInput")
            .with(
                    "AlarmName",
                    MetricShapes.NAME
                            .required()
                            .that(Constraint.matches("\\P{Cntrl}*")
                                    .saying("An alarm's name cannot contain control characters.")))
            .with("AlarmDescription", string().length(0, 1024))
            .with("ActionsEnabled", bool())
            .with("OKActions", ACTIONS)
            .with("AlarmActions", ACTIONS)
            .with("InsufficientDataActions", ACTIONS)
            .with(MetricShapes.METRIC)
            .with("Namespace", MetricShapes.NAME)
            .with("MetricName", MetricShapes.NAME)
            .with("Statistic", MetricShapes.STATISTIC)
            .with("ExtendedStatistic", MetricShapes.NAME)
            .with("Period", MetricShapes.PERIOD)
            .with("Unit", MetricShapes.NAME)
            .with("Metrics", listOf(MetricShapes.QUERY).that(Constraint.maxLength(20)))
            .with("EvaluationPeriods", integer().that(Constraint.atLeast(1)))
            .with("DatapointsToAlarm", integer().that(Constraint.atLeast(1)))
            .with("Threshold", decimal())
            .with("ComparisonOperator", string())
            .with("TreatMissingData", string())
            .with("EvaluateLowSampleCountPercentile", string().oneOf("evaluate", "ignore"))
            .with("Tags", AlarmTags.SHAPE)
            .with("ThresholdMetricId", string())
            .with("EvaluationCriteria", structure("EvaluationCriteria"))
            .with(
                    "EvaluationWindow",
                    structure("EvaluationWindow")
                            .with(
                                    "WallClockWindow",
                                    structure("WallClockWindow").with("Timezone", string())))
            .with("WarmUpConfiguration", structure("WarmUpConfiguration"));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Output run(Input request, Context context) {
        refuseUnsupported(request);
        List<Input> queries = request.structures("Metrics");
        Map<String, List<String>> actions = new HashMap<>();
        for (AlarmState state : AlarmState.values()) {
            actions.put(state.name(), request.strings(AlarmShapes.actionsMember(state)));
        }
        AlarmDefinition definition = new AlarmDefinition(
                request.string("AlarmName"),
                request.optionalString("AlarmDescription"),
                rule(request, queries.isEmpty() ? singleMetric(request) : queriedMetric(request, queries)),
                request.flag("ActionsEnabled", true),
                Map.copyOf(actions),
                queries.isEmpty()
                        ? null
                        : new AlarmDefinition.Query(
                                queries.get(0).string("Id"), queries.get(0).optionalString("Label")));
        Alarms alarms = context.alarms();
        if (alarms.count(context.namespace()) >= MAX_ALARMS
                && alarms.find(context.namespace(), definition.name()) == null) {
            throw ServiceError.Type.LIMIT_EXCEEDED.saying("Hotpart keeps at most " + MAX_ALARMS + " alarms.");
        }
        alarms.put(
                context.namespace(),
                context.caller().region(),
                definition,
                TagEdits.with(Map.of(), new AlarmTags().readTags(request)));
        return new Output();
    }

    private static void refuseUnsupported(Input request) {
        List<String> members =
                request.present(List.of("ThresholdMetricId", "EvaluationCriteria", "WarmUpConfiguration"));
        if (!members.isEmpty()) {
            throw ServiceError.unsupported("alarms with " + members.get(0));
        }
        Input window = request.optionalStructure("EvaluationWindow");
        if (window != null && window.has("WallClockWindow")) {
            throw ServiceError.unsupported("alarms with WallClockWindow");
        }
    }

    private static MetricStat singleMetric(Input request) {
        require(request, "MetricName", "Namespace", "Period");
        List<String> statistic = request.present(List.of("Statistic", "ExtendedStatistic"));
        if (statistic.size() != 1) {
            throw validation("Exactly one of Statistic and ExtendedStatistic must be given.");
        }
        return MetricShapes.read(request, request.string(statistic.get(0)), request);
    }

    private static MetricStat queriedMetric(Input request, List<Input> queries) {
        List<MetricStat> stats = queries.stream().map(MetricShapes::read).toList();
        List<String> clashing = request.present(SINGLE_METRIC);
        if (!clashing.isEmpty()) {
            throw validation(clashing.get(0) + " cannot be given together with Metrics.");
        }
        if (stats.size() > 1 || !queries.get(0).flag("ReturnData", true)) {
            throw validation("Without an expression, Metrics must be one query that returns data.");
        }
        return stats.get(0);
    }

    private static AlarmRule rule(Input request, MetricStat metric) {
        require(request, "EvaluationPeriods", "ComparisonOperator", "Threshold");
        long periods = request.number("EvaluationPeriods");
        if (request.number("DatapointsToAlarm", periods) > periods) {
            throw validation("DatapointsToAlarm must be less than or equal to EvaluationPeriods.");
        }
        checkSpan(metric.periodSeconds(), periods);
        return new AlarmRule(
                metric,
                choice(request, "ComparisonOperator", ComparisonOperator.values(), ComparisonOperator::wireName),
                request.decimal("Threshold"),
                (int) periods,
                request.has("DatapointsToAlarm") ? (int) request.number("DatapointsToAlarm") : null,
                request.has("TreatMissingData")
                        ? choice(request, "TreatMissingData", MissingData.values(), MissingData::wireName)
                        : null,
                request.has("EvaluateLowSampleCountPercentile")
                        ? request.string("EvaluateLowSampleCountPercentile").equals("ignore")
                        : null);
    }

    private static void checkSpan(long periodSeconds, long periods) {
        if (periodSeconds < 60) {
            throw ServiceError.unsupported("periods under a minute, for which DynamoDB has no data");
        }
        long most = Duration.ofDays(periodSeconds < 3_600 ? 1 : 7).toSeconds();
        if (periodSeconds * periods > most) {
            throw validation("EvaluationPeriods * Period must be <= " + most + " for a Period of " + periodSeconds
                    + " seconds.");
        }
    }

    private static void require(Input request, String... members) {
        for (String member : members) {
            if (!request.has(member)) {
                throw validation("The parameter " + member + " is required.");
            }
        }
    }

    private static <T> T choice(Input request, String member, T[] choices, Function<T, String> name) {
        return Stream.of(choices)
                .filter(choice -> name.apply(choice).equals(request.string(member)))
                .findAny()
                .orElseThrow(() -> validation(member + " must be one of "
                        + Stream.of(choices).map(name).toList() + "."));
    }
}
