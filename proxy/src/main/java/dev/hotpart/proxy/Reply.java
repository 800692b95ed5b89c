package dev.hotpart.proxy;

import static dev.hotpart.core.wire.Shape.attributeMap;
import static dev.hotpart.core.wire.Shape.decimal;
import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.mapOf;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.table.PrimaryKey;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableArn;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The upstream's reply to a data call.
 *
 * @param error null for a success
 */
record Reply(Traits traits, Input body, @Nullable ErrorType error) {
    static final String COST = "ConsumedCapacity";
    static final String UNITS = "CapacityUnits";

    private static final Shape SHARE = structure("Capacity")
            .with(UNITS, decimal())
            .with("ReadCapacityUnits", decimal())
            .with("WriteCapacityUnits", decimal());
    private static final Shape TOTAL = SHARE.with("TableName", string());
    private static final Shape BILL = TOTAL.with("Table", SHARE)
            .with("GlobalSecondaryIndexes", mapOf(SHARE))
            .with("LocalSecondaryIndexes", mapOf(SHARE));
    private static final Shape CODE = structure("Error").with("Code", string());
    private static final Shape THROTTLES =
            listOf(structure("ThrottlingReason").with("reason", string()).with("resource", string()));
    private static final Shape FAILURE = structure("Failure")
            .with("CancellationReasons", listOf(CODE))
            .with("ThrottlingReasons", THROTTLES)
            .with("throttlingReasons", THROTTLES);
    private static final Shape OF_ONE_TABLE = structure("Reply")
            .with(COST, BILL)
            .with("Item", attributeMap())
            .with("Attributes", attributeMap())
            .with("Items", listOf(attributeMap()))
            .with("LastEvaluatedKey", attributeMap())
            .with("Count", integer())
            .with("ScannedCount", integer());
    private static final Shape OF_MANY_TABLES = structure("Reply")
            .with(COST, listOf(BILL))
            .with(
                    "Responses",
                    listOf(structure("Response").with("Item", attributeMap()).with("Error", CODE)))
            .with("UnprocessedKeys", mapOf(structure("Keys").with("Keys", listOf(attributeMap()))))
            .with(
                    "UnprocessedItems",
                    mapOf(listOf(structure("WriteRequest")
                            .with("PutRequest", structure("Put").with("Item", attributeMap()))
                            .with("DeleteRequest", structure("Delete").with("Key", attributeMap())))));
    private static final Shape OF_BATCH_GET = OF_MANY_TABLES.with("Responses", mapOf(listOf(attributeMap())));

    /** @throws ApiException if it is not one of DynamoDB's */
    static Reply of(Traits traits, Response response) {
        ErrorType error = errorOf(response);
        Shape success = isBatchGet(traits) ? OF_BATCH_GET : hasManyTables(traits) ? OF_MANY_TABLES : OF_ONE_TABLE;
        return new Reply(
                traits, (error == null ? success : FAILURE).read(response.body().array()), error);
    }

    /** An error that Hotpart has no name for counts as the caller's or the service's, by its status. */
    static @Nullable ErrorType errorOf(Response response) {
        if (response.status() == 200) {
            return null;
        }
        JsonMembers body = JsonMembers.of(response.body().array());
        String type = "#" + (body == null ? null : body.text("__type"));
        return Stream.of(ErrorType.values())
                .filter(known -> type.endsWith("#" + known.code()))
                .findFirst()
                .orElse(response.status() >= 500 ? ErrorType.INTERNAL_SERVER_ERROR : ErrorType.VALIDATION);
    }

    /** The reply with its cost as {@code ReturnConsumedCapacity: TOTAL} would have given it. */
    static JsonMembers withTotalsOnly(Traits traits, byte[] reply, JsonMembers members) {
        Input totals = structure("Reply")
                .with(COST, hasManyTables(traits) ? listOf(TOTAL) : TOTAL)
                .read(reply);
        List<JsonMembers.Member> cost = requireNonNull(
                        JsonMembers.of(new Output().putAll(totals).toJson()))
                .members();
        return cost.isEmpty() ? members : members.with(COST, cost.get(0).value());
    }

    /** One for each table that was charged. */
    List<Input> bills() {
        return !body.has(COST) || hasManyTables(traits) ? body.structures(COST) : List.of(body.structure(COST));
    }

    /** The keys of a batch that were left undone. */
    Set<RowKey> unprocessed(Table table) {
        Stream<Item> keys =
                ofTable(table, body.structureMap("UnprocessedKeys")).flatMap(left -> left.items("Keys").stream());
        Stream<Item> writes = ofTable(table, body.structureLists("UnprocessedItems"))
                .flatMap(List::stream)
                .map(write -> write.has("PutRequest")
                        ? write.structure("PutRequest").item("Item")
                        : write.structure("DeleteRequest").item("Key"));
        return Stream.concat(keys, writes)
                .map(key -> PrimaryKey.ofItem(table, key).row())
                .collect(Collectors.toSet());
    }

    /** What a BatchGetItem found, unless a projection left the keys out. */
    Map<RowKey, Item> found(Table table) {
        return ofTable(table, body.itemLists("Responses"))
                .flatMap(List::stream)
                .filter(table.key()::covers)
                .collect(Collectors.toMap(item -> PrimaryKey.ofItem(table, item).row(), item -> item));
    }

    private static <T> Stream<T> ofTable(Table table, Map<String, T> byNameOrArn) {
        return byNameOrArn.entrySet().stream()
                .filter(entry -> TableArn.nameIn(entry.getKey()).equals(table.name()))
                .map(Map.Entry::getValue);
    }

    private static boolean hasManyTables(Traits traits) {
        return traits.grouping() != Traits.Grouping.ALONE;
    }

    /** Its items come back by table, where those of the other batches and transactions come back in order. */
    static boolean isBatchGet(Traits traits) {
        return traits.canLeaveUnprocessed() && traits.effect() == Traits.Effect.READS;
    }
}
