package dev.hotpart.proxy;

import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.operation.control.TableDefinitions;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.formats.definition.TableDefinition;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as the upstream describes it.
 *
 * @param id differs between a table and a later one of the same name
 * @param ttlAttribute null unless TTL is enabled, or being enabled
 */
record UpstreamTable(Table definition, String id, @Nullable String ttlAttribute) {
    /** The region in the ARNs of mirrored tables, whatever the upstream's is. */
    private static final String REGION = "us-east-1";

    private static final String TTL = "TimeToLiveDescription";
    private static final Shape TTL_REPLY = structure("DescribeTimeToLiveOutput")
            .with(
                    TTL,
                    structure(TTL).with("TimeToLiveStatus", string().required()).with("AttributeName", string()));

    /** From DescribeTable's successful reply, and DescribeTimeToLive's reply of any kind. */
    static UpstreamTable of(Response description, Response timeToLive) {
        byte[] json = description.body().array();
        TableDefinition definition =
                TableDefinition.described(Path.of("the upstream's reply"), new String(json, UTF_8));
        return new UpstreamTable(
                TableDefinitions.read(definition.createTable().toJson(), REGION),
                idIn(json),
                ttlAttributeIn(timeToLive));
    }

    /** Not every upstream gives a TableId. */
    private static String idIn(byte[] description) {
        JsonMembers reply = JsonMembers.of(description);
        JsonMembers table = reply == null ? null : reply.object("Table");
        return Stream.ofNullable(table)
                .flatMap(members ->
                        Stream.of("TableId", "CreationDateTime").flatMap(name -> Stream.ofNullable(members.text(name))))
                .findFirst()
                .orElseThrow(
                        () -> ApiException.serialization("the upstream's reply has no TableId or CreationDateTime."));
    }

    private static @Nullable String ttlAttributeIn(Response reply) {
        Input ttl = reply.status() == 200 ? TTL_REPLY.read(reply.body().array()).optionalStructure(TTL) : null;
        return ttl != null && Set.of("ENABLED", "ENABLING").contains(ttl.string("TimeToLiveStatus"))
                ? ttl.optionalString("AttributeName")
                : null;
    }
}
