package dev.hotpart.formats.definition;

import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Documents;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table as a file defines it. It has not been checked: that is left to DynamoDB, whose messages users know.
 *
 * @param members those of its CreateTable request
 * @param timeToLive the attribute, if TTL is on
 * @param recovery null unless point-in-time recovery is on
 * @param hasContributorInsights null where the format has no way to say
 * @param safeguards null where the format has no way to say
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
        @Nullable Safeguards safeguards,
        List<Node> items) {

    /** @param days null for DynamoDB's default */
    public record Recovery(@Nullable Long days) {}

    /**
     * What the table's own resource does for it. A setting that cannot be resolved is taken to be on.
     *
     * @param isKept whether it has deletion protection, or outlives its stack
     */
    public record Safeguards(boolean isKept, boolean isBackedUp, boolean autoScales) {}

    /**
     * The table in the JSON of a DescribeTable reply.
     *
     * @param source what messages call the reply
     * @throws BadFile if it describes no table
     */
    public static TableDefinition described(Path source, String reply) {
        Definitions definitions = new Definitions(Map.of(), true);
        definitions.read(Documents.parse(source, reply));
        return definitions.tables().get(0);
    }

    public Output createTable() {
        Output request = new Output();
        members.forEach(request::put);
        return request;
    }

    public TableDefinition withItems(List<Node> others) {
        return new TableDefinition(
                place, name, members, indexPlaces, timeToLive, recovery, hasContributorInsights, safeguards, others);
    }

    /** Where an index is defined; for null, the table. */
    public Place placeOf(@Nullable String index) {
        return index == null ? place : indexPlaces.getOrDefault(index, place);
    }
}
