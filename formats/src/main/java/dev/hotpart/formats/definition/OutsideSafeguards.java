package dev.hotpart.formats.definition;

import dev.hotpart.formats.Node;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The auto scaling and the backup plans that a set of files define beside their tables. */
public final class OutsideSafeguards {
    private final Set<String> scaledResources = new HashSet<>();
    private boolean scalesEverything;
    private boolean hasBackupPlan;

    OutsideSafeguards() {}

    /** @param index null for the table itself */
    public boolean scales(TableDefinition table, @Nullable String index) {
        return scalesEverything
                || scaledResources.contains("table/" + table.name() + (index == null ? "" : "/index/" + index));
    }

    /** A plan often picks its tables by their tags, so any plan is taken to cover them all. */
    public boolean hasBackupPlan() {
        return hasBackupPlan;
    }

    /** Takes CloudFormation's scalable target or Terraform's. One for DynamoDB that names no table covers them all. */
    void addScalableTarget(Node properties) {
        Optional<String> resource = text(properties, "ResourceId").or(() -> text(properties, "resource_id"));
        resource.ifPresent(scaledResources::add);
        scalesEverything |= resource.isEmpty()
                && text(properties, "ServiceNamespace")
                        .or(() -> text(properties, "service_namespace"))
                        .orElse("dynamodb")
                        .equals("dynamodb");
    }

    void addScalingPlugin() {
        scalesEverything = true;
    }

    void addBackupPlan() {
        hasBackupPlan = true;
    }

    private static Optional<String> text(Node properties, String name) {
        return properties
                .optional(name)
                .filter(value -> value.isScalar() && !Unresolved.is(value))
                .map(Node::text);
    }
}
