package dev.hotpart.formats.definition;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.hotpart.formats.Node;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ways in which a user can refer to a table or a function.
 *
 * @param logicalId for Terraform, the address
 * @param shortId what its author called it: a construct's id, or a Terraform resource's name
 * @param paths any of which can be given from any of its steps on. The first tells it best from its namesakes.
 */
record ResourceId(String logicalId, String shortId, List<String> paths) {
    private static final String CDK_TEMPLATE = ".template.json";

    static ResourceId inTemplate(Node template, Node resource) {
        String logicalId = resource.name();
        String file = fileOf(template);
        Optional<String> construct = resource.optional("Metadata", "aws:cdk:path")
                .filter(Node::isScalar)
                .map(path -> path.text().replaceFirst("(/Resource|/Default)+$", ""));
        if (construct.isEmpty() && !file.endsWith(CDK_TEMPLATE) && !template.has("Parameters", "BootstrapVersion")) {
            return new ResourceId(logicalId, logicalId, List.of(file + "/" + logicalId));
        }
        String stack = file.endsWith(CDK_TEMPLATE) ? file.substring(0, file.length() - CDK_TEMPLATE.length()) : file;
        String withoutHash = logicalId.replaceFirst("(?<=.)[0-9A-F]{8}$", "");
        return new ResourceId(
                logicalId,
                construct.map(path -> path.substring(path.lastIndexOf('/') + 1)).orElse(withoutHash),
                Stream.concat(construct.stream(), Stream.of(stack + "/" + logicalId, stack + "/" + withoutHash))
                        .toList());
    }

    static ResourceId inTerraform(Terraform.Resource resource) {
        String address = resource.address() + resource.instance();
        String type = resource.type() + ".";
        int typeAt = address.lastIndexOf(type);
        String shortId = typeAt < 0 ? address : address.substring(typeAt + type.length());
        String file = fileOf(resource.values());
        return new ResourceId(address, shortId, List.of(file + "/" + address, shortId, type + shortId));
    }

    private static String fileOf(Node node) {
        return node.place().file().toString().replace(File.separatorChar, '/');
    }

    boolean isCalled(String typed) {
        return paths.stream().anyMatch(path -> path.equals(typed) || path.endsWith("/" + typed));
    }

    String path() {
        return paths.get(0);
    }

    /**
     * Keys each value by its logical id, or its path if that id is shared, and also by a short id that is its alone.
     */
    static <T> Map<String, T> byUniqueIds(Map<ResourceId, T> values) {
        Map<String, Long> uses = values.keySet().stream()
                .flatMap(id -> Stream.of(id.logicalId, id.shortId).distinct())
                .collect(groupingBy(identity(), counting()));
        Map<String, Long> logicalUses = values.keySet().stream().collect(groupingBy(ResourceId::logicalId, counting()));
        Map<String, T> keyed = new LinkedHashMap<>();
        values.forEach((id, value) -> {
            keyed.put(logicalUses.getOrDefault(id.logicalId, 0L) == 1 ? id.logicalId : id.path(), value);
            if (uses.getOrDefault(id.shortId, 0L) == 1) {
                keyed.put(id.shortId, value);
            }
        });
        return keyed;
    }
}
