package dev.hotpart.formats.definition;

import dev.hotpart.formats.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Indexes the resources that add to a table by its name, so that matching them takes linear time. */
final class TerraformParts {
    static final String TABLE = "aws_dynamodb_table";
    static final String INDEX = "aws_dynamodb_global_secondary_index";
    static final String ITEM = "aws_dynamodb_table_item";
    private static final String INSIGHTS = "aws_dynamodb_contributor_insights";

    /** @param table empty if it is known only after apply */
    private record Key(String type, Optional<String> table) {}

    private final Set<String> tables = new HashSet<>();
    private final Map<Key, List<Node>> parts = new HashMap<>();

    TerraformParts(List<Terraform.Resource> resources) {
        for (Terraform.Resource resource : resources) {
            switch (resource.type()) {
                case TABLE -> nameOf(resource).ifPresent(tables::add);
                case INDEX, ITEM, INSIGHTS ->
                    parts.computeIfAbsent(new Key(resource.type(), tableOf(resource)), first -> new ArrayList<>())
                            .add(resource.values());
                default -> {}
            }
        }
    }

    /** The values of the table's resources of that type. */
    List<Node> of(Terraform.Resource table, String type) {
        return nameOf(table)
                .map(name -> parts.get(new Key(type, Optional.of(name))))
                .orElse(List.of());
    }

    /** A resource whose table is not known yet is taken to be for every table. */
    boolean hasInsights(Terraform.Resource table) {
        return parts.containsKey(new Key(INSIGHTS, Optional.empty()))
                || !of(table, INSIGHTS).isEmpty();
    }

    boolean lacksTable(Terraform.Resource resource) {
        return (resource.type().equals(INDEX) || resource.type().equals(ITEM))
                && tableOf(resource).filter(tables::contains).isEmpty();
    }

    private static Optional<String> nameOf(Terraform.Resource table) {
        return table.values().optional("name").map(Node::text);
    }

    private static Optional<String> tableOf(Terraform.Resource part) {
        return part.values().optional("table_name").map(Node::text);
    }
}
