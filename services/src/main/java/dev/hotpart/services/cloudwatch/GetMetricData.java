package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.metrics.Datapoint;
import dev.hotpart.insight.metrics.MetricStat;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.Paging;
import dev.hotpart.services.api.ServiceOperation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A page holds whole queries, then as much of the next as fits; each that it has not finished is PartialData. */
final class GetMetricData implements ServiceOperation {
    private static final int MAX_DATAPOINTS = 100_800;
    private static final Shape INPUT = structure("GetMetricDataInput")
            .with("MetricDataQueries", listOf(MetricShapes.QUERY).required().length(1, 500))
            .with(TimeRange.SHAPE)
            .with("ScanBy", string().oneOf("TimestampDescending", "TimestampAscending"))
            .with("MaxDatapoints", integer().that(Constraint.atLeast(1)))
            .with("NextToken", string());

    /** @param position sorts the points of all queries into one order, which the NextToken refers to */
    private record Point(String position, Instant time, double value) {}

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
        List<Input> queries = request.structures("MetricDataQueries");
        List<MetricStat> stats = queries.stream().map(MetricShapes::read).toList();
        if (queries.stream().map(query -> query.string("Id")).distinct().count() < queries.size()) {
            throw validation("The values for parameter id in MetricDataQueries are not unique.");
        }
        TimeRange range = TimeRange.of(request);
        boolean ascending = request.string("ScanBy", "").equals("TimestampAscending");
        String from = Paging.CLOUDWATCH.position(request);
        int room = (int) Math.min(MAX_DATAPOINTS, request.number("MaxDatapoints", MAX_DATAPOINTS));
        String next = null;
        List<Output> results = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
            boolean finishedEarlier = Paging.inOrder(i + 1L, true).compareTo(from) <= 0;
            if (finishedEarlier || !queries.get(i).flag("ReturnData", true)) {
                continue;
            }
            List<Point> points = next == null
                    ? points(i, stats.get(i), range.read(stats.get(i), context), ascending, from)
                    : List.of();
            if (points.size() > room) {
                next = points.get(room).position();
                points = points.subList(0, room);
            }
            room -= points.size();
            results.add(describe(queries.get(i), stats.get(i), points, next == null));
        }
        return Output.of("MetricDataResults", results)
                .put("NextToken", next == null ? null : Paging.CLOUDWATCH.token(next))
                .put("Messages", List.of());
    }

    private static List<Point> points(
            int query, MetricStat stat, List<Datapoint> datapoints, boolean ascending, String from) {
        List<Point> points = new ArrayList<>();
        for (Datapoint datapoint : datapoints) {
            String position = Paging.inOrder(query, true) + Paging.inOrder(datapoint.time(), ascending);
            Double value = stat.statistic().of(datapoint);
            if (value != null && position.compareTo(from) >= 0) {
                points.add(new Point(position, Instant.ofEpochMilli(datapoint.time()), value));
            }
        }
        points.sort(Comparator.comparing(Point::position));
        return points;
    }

    private static Output describe(Input query, MetricStat stat, List<Point> points, boolean complete) {
        return Output.of("Id", query.string("Id"))
                .put("Label", query.string("Label", stat.metricName()))
                .put("Timestamps", points.stream().map(Point::time).toList())
                .put("Values", points.stream().map(Point::value).toList())
                .put("StatusCode", complete ? "Complete" : "PartialData");
    }
}
