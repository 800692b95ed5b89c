package dev.hotpart.insight.plan;

import dev.hotpart.core.table.KeyAttribute;
import dev.hotpart.insight.report.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an access pattern that {@code hotpart.yaml} declares requires of a read.
 *
 * @param known the attributes whose values the caller has
 * @param range the attribute of which the caller has bounds or a prefix
 * @param returns the attributes that the caller needs; empty if it does not say
 * @param composedOf for each key attribute that the application builds, the attributes in it, from the left
 */
public record ReadRequirement(
        String name,
        Location location,
        List<String> known,
        @Nullable String range,
        @Nullable Order order,
        boolean consistent,
        List<String> returns,
        Map<String, List<String>> composedOf) {
    public record Order(String attribute, boolean descending) {}

    /** The application's attributes in one part of a key, in the order in which they sort. */
    List<String> inside(List<KeyAttribute> key) {
        return key.stream()
                .flatMap(attribute -> composedOf.getOrDefault(attribute.name(), List.of(attribute.name())).stream())
                .toList();
    }
}
