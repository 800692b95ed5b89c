package dev.hotpart.formats.definition;

import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.Place;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table as a file defines it. It has not been checked: that is left to DynamoDB, whose messages users know.
 *
 * @param members those of its CreateTable request
 * @param timeToLive the attribute, if TTL is on
 * @param recovery null unless point-in-time recovery is on
 * @param hasContributorInsights null where the format cannot say, which is every format but a template
 * @param items the sample items, in DynamoDB JSON
 */
public record TableDefinition(
        Place place,
        String name,
        Map<String, Object> members,
        Map<String, Place> indexPlaces,
        @Nullable String timeToLive,
        @Nullable Recovery recovery,
        @Nullable Boolean hasContributorInsights,
        List<Node> items) {

    /** @param days null for DynamoDB's default */
    public record Recovery(@Nullable Long days) {}

    public Output createTable() {
        Output request = new Output();
        members.forEach(request::put);
        return request;
    }

    public TableDefinition withItems(List<Node> others) {
        return new TableDefinition(
                place, name, members, indexPlaces, timeToLive, recovery, hasContributorInsights, others);
    }

    /** Where an index is defined; for null, the table. */
    public Place placeOf(@Nullable String index) {
        return index == null ? place : indexPlaces.getOrDefault(index, place);
    }

    public boolean isFromTemplate() {
        return hasContributorInsights != null;
    }
}
