package dev.hotpart.formats.definition;

import static java.util.stream.Collectors.toSet;

import dev.hotpart.formats.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An alarm on one of DynamoDB's throttle metrics, directly or through metric math.
 *
 * @param tables empty if the file does not say which, in which case it is taken to cover them all
 */
record ThrottleAlarm(Set<String> tables) {
    private static final Set<String> METRIC_KEYS = Set.of("MetricName", "metric_name", "Expression", "expression");

    /** Reads the properties of CloudFormation's alarm or of Terraform's. */
    static Optional<ThrottleAlarm> of(Node properties) {
        List<Node> all = Unresolved.within(properties).toList();
        List<Node> texts = all.stream().filter(Node::isScalar).toList();
        if (texts.stream()
                        .noneMatch(node ->
                                METRIC_KEYS.contains(node.name()) && node.text().contains("Throttle"))
                || texts.stream().noneMatch(node -> node.text().contains("AWS/DynamoDB"))) {
            return Optional.empty();
        }
        List<Node> tables =
                all.stream().flatMap(node -> tableDimension(node).stream()).toList();
        boolean areKnown = tables.stream().allMatch(table -> table.isScalar() && !Unresolved.is(table));
        return Optional.of(
                new ThrottleAlarm(areKnown ? tables.stream().map(Node::text).collect(toSet()) : Set.of()));
    }

    private static Optional<Node> tableDimension(Node node) {
        boolean isNamed = node.optional("Name")
                .filter(name -> name.isScalar() && name.text().equals("TableName"))
                .isPresent();
        return node.optional(isNamed ? "Value" : "TableName");
    }
}
