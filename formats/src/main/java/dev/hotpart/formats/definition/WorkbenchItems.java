package dev.hotpart.formats.definition;

import dev.hotpart.formats.Node;
import dev.hotpart.formats.item.DynamoJson;
import java.util.Collection;

/**
 * Makes DynamoDB JSON of a model's samples. Workbench saves a map or list as it was typed into its cell, so published
 * models hold some in plain JSON, and some with their type written twice.
 */
final class WorkbenchItems {
    private WorkbenchItems() {}

    /** A sample that needs no change is not copied, since a model may be mostly samples. */
    static Node item(Node sample) {
        return sample.isMap()
                        && sample.entries().values().stream()
                                .anyMatch(value -> !attribute(value).equals(value))
                ? Members.of(sample).update(WorkbenchItems::attribute).node()
                : sample;
    }

    private static Node attribute(Node value) {
        Node document = value.optional("M").or(() -> value.optional("L")).orElse(null);
        if (document == null || document.isScalar() || !DynamoJson.isValue(value)) {
            return value;
        }
        Collection<Node> members = document.isMap() ? document.entries().values() : document.elements();
        if (members.stream().anyMatch(DynamoJson::isValue)) {
            return value;
        }
        return document.has(document.name()) && DynamoJson.isValue(document) ? document : typed(document);
    }

    private static Node typed(Node plain) {
        Members value = new Members(plain);
        return (switch (plain.kind()) {
                    case STRING -> value.put("S", plain);
                    case NUMBER -> value.put("N", plain);
                    case BOOLEAN -> value.put("BOOL", plain);
                    case NULL -> value.text("NULL", "true");
                    case LIST ->
                        value.put(
                                "L",
                                Node.list(
                                        plain.place(),
                                        plain.name(),
                                        plain.elements().stream()
                                                .map(WorkbenchItems::typed)
                                                .toList()));
                    case MAP ->
                        value.put(
                                "M",
                                Members.of(plain).update(WorkbenchItems::typed).node());
                })
                .node();
    }
}
