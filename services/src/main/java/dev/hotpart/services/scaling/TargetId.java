package dev.hotpart.services.scaling;

import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.metrics.Dimensions;
import dev.hotpart.insight.metrics.Metric;
import dev.hotpart.insight.metrics.MetricId;
import org.jspecify.annotations.Nullable;

/**
 * The reads or the writes of a table or GSI. It goes by name, so a target outlives its table as it does on AWS.
 *
 * @param index null for the table itself
 */
record TargetId(String namespace, String table, @Nullable String index, Direction direction) {
    String resourceId() {
        return "table/" + table + (index == null ? "" : "/index/" + index);
    }

    String dimension() {
        return "dynamodb:" + (index == null ? "table" : "index") + ":" + directionName() + "CapacityUnits";
    }

    String metricType() {
        return "DynamoDB" + directionName() + "CapacityUtilization";
    }

    /** Unique, and in the order that targets are listed. */
    String key() {
        return namespace + "/" + resourceId() + " " + direction;
    }

    MetricId series(Metric metric) {
        return new MetricId(namespace, metric, Dimensions.of(table, index));
    }

    private String directionName() {
        return direction == Direction.READ ? "Read" : "Write";
    }
}
