package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.b;
import static dev.hotpart.testkit.Items.bs;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.table.Direction;
import dev.hotpart.testkit.Things;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.ItemCollectionMetrics;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.Select;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class MeteringTest extends ApiTest {
    private static final int KB = 1_024;

    @Test
    void aWriteUnitHoldsExactlyOneKilobyte() {
        instance.create(table("a"));
        for (int extra = 0; extra <= 1; extra++) {
            Map<String, AttributeValue> item = item(
                    "a",
                    "x".repeat(10),
                    "b",
                    "x".repeat(999 + extra),
                    "c",
                    n("12.3456"),
                    "d",
                    b(1, 2),
                    "e",
                    bs(b(1, 2), b(2), b(1)));
            assertThat(things.put(item).consumedCapacity().capacityUnits()).isEqualTo(1 + extra);
        }
    }

    @Test
    void changingAGsiKeyCostsTwoThereAndATransactionDoublesOnlyTheTable() {
        instance.create(table().gsi("ByG", "g", "p").lsi("ByL", "pk/l", "ALL"));
        things.put(key("a", "1", "g", "one", "l", "x"));
        assertThat(byPart(
                        things.update(key("a", "1"), "SET g = :g", ":g", "two").consumedCapacity()))
                .isEqualTo(Map.of("total", 4.0, "table", 1.0, "ByG", 2.0, "ByL", 1.0));
        ConsumedCapacity transactional = things.transact(
                        Things.updateAction(key("a", "1"), "SET g = :g", ":g", "three"))
                .consumedCapacity()
                .get(0);
        assertThat(byPart(transactional)).isEqualTo(Map.of("total", 5.0, "table", 2.0, "ByG", 2.0, "ByL", 1.0));
        assertThat(transactional.writeCapacityUnits()).isEqualTo(5);
    }

    @Test
    void aGsiIsChargedOnlyWhenItsEntryChanges() {
        instance.create(table().gsi("ByG", "g", "p"));
        Map<String, AttributeValue> item = key("a", "1", "g", "one", "p", ss("x", "y"));
        assertThat(byPart(things.put(item).consumedCapacity())).containsEntry("ByG", 1.0);
        assertThat(byPart(
                        things.put(key("a", "1", "g", "one", "p", ss("y", "x"))).consumedCapacity()))
                .isEqualTo(Map.of("total", 1.0, "table", 1.0));
        assertThat(byPart(things.update(key("a", "1"), "SET q = :q", ":q", 1).consumedCapacity()))
                .isEqualTo(Map.of("total", 1.0, "table", 1.0));
        assertThat(byPart(
                        things.update(key("a", "1"), "SET g = :g", ":g", "two").consumedCapacity()))
                .containsEntry("ByG", 2.0);
        assertThat(byPart(things.update(key("a", "1"), "REMOVE g").consumedCapacity()))
                .containsEntry("ByG", 1.0);
    }

    @Test
    void readsOfTenKilobytes() {
        instance.create(table());
        things.put(sized("a", "1", 10 * KB));
        assertThat(things.get(key("a", "1"), true).consumedCapacity().capacityUnits())
                .isEqualTo(3);
        assertThat(things.get(key("a", "1"), false).consumedCapacity().capacityUnits())
                .isEqualTo(1.5);
        assertThat(client.transactGetItems(get -> get.transactItems(TransactGetItem.builder()
                                        .get(one -> one.tableName(TABLE).key(key("a", "1")))
                                        .build())
                                .returnConsumedCapacity("TOTAL"))
                        .consumedCapacity()
                        .get(0)
                        .readCapacityUnits())
                .isEqualTo(6);
    }

    @Test
    void aBatchRoundsEachItemAlone() {
        instance.create(table());
        assertThat(total(things.write(List.of(
                                Things.putRequest(sized("a", "1", 500)), Things.putRequest(sized("a", "2", 3_584))))
                        .consumedCapacity()))
                .isEqualTo(5);
        things.put(sized("a", "1", 1_536));
        things.put(sized("a", "2", 6_656));
        assertThat(total(things.getAll(List.of(key("a", "1"), key("a", "2")), true)
                        .consumedCapacity()))
                .isEqualTo(3);
    }

    @Test
    void aMissIsNotFree() {
        instance.create(table());
        assertThat(total(things.write(List.of(WriteRequest.builder()
                                .deleteRequest(delete -> delete.key(key("a", "1")))
                                .build()))
                        .consumedCapacity()))
                .isEqualTo(1);
        assertThat(total(things.getAll(List.of(key("a", "1")), false).consumedCapacity()))
                .isEqualTo(0.5);
        assertThat(total(things.getAll(List.of(key("a", "1")), true).consumedCapacity()))
                .isEqualTo(1);
        assertThat(things.query("pk", "a", query -> {}).consumedCapacity().capacityUnits())
                .isEqualTo(0.5);
    }

    @Test
    void aQueryRoundsOnceAndPaysForWhatItsFilterDiscards() {
        instance.create(table());
        IntStream.range(0, 10).forEach(i -> things.put(sized("a", "" + i, 4_178)));
        QueryResponse strong = things.query(
                "pk", "a", query -> query.consistentRead(true).filterExpression("attribute_exists(nothing)"));
        assertThat(strong.count()).isZero();
        assertThat(strong.consumedCapacity().capacityUnits()).isEqualTo(11);
        assertThat(things.query("pk", "a", query -> query.select(Select.COUNT))
                        .consumedCapacity()
                        .capacityUnits())
                .isEqualTo(5.5);
    }

    @Test
    void aScanIsRoundedInEachPartition() {
        instance.create(table());
        IntStream.range(0, 3).forEach(i -> things.put(key("a" + i, "1")));
        assertThat(client.scan(scan -> scan.tableName(TABLE).returnConsumedCapacity("TOTAL"))
                        .consumedCapacity()
                        .capacityUnits())
                .isEqualTo(2);
    }

    @Test
    void aWritePaysForTheLargerOfTheTwoItemsEvenIfItsConditionFails() {
        instance.create(table());
        things.put(sized("a", "1", 300 * KB));
        assertFails(
                () -> client.putItem(put -> put.tableName(TABLE)
                        .item(sized("a", "1", 310 * KB))
                        .conditionExpression("attribute_not_exists(pk)")),
                "ConditionalCheckFailedException",
                "failed");
        assertThat(instance.lastCall().accesses().get(0).units(Direction.WRITE)).isEqualTo(310);
        assertThat(things.put(key("a", "1")).consumedCapacity().capacityUnits()).isEqualTo(300);
    }

    @Test
    void aGsiReadIsSizedOnItsEntries() {
        instance.create(table().gsi("BySk", "sk", "pad"));
        for (int i = 0; i < 8; i++) {
            things.put(sized("a" + i, "s", 2_000));
            things.update(key("a" + i, "s"), "SET unprojected = :text", ":text", "x".repeat(5_000));
        }
        assertThat(byPart(things.query("sk", "s", query -> query.indexName("BySk"))
                        .consumedCapacity()))
                .isEqualTo(Map.of("total", 2.0, "table", 0.0, "BySk", 2.0));
    }

    @Test
    void anLsiPaysAgainForEachItemThatItFetches() {
        instance.create(table().lsi("ByL", "pk/l", "p"));
        IntStream.range(0, 4)
                .forEach(i -> things.put(key("a", "" + i, "l", "x", "p", "x".repeat(191), "q", "x".repeat(99))));
        assertThat(byPart(things.query(
                                "pk",
                                "a",
                                query -> query.indexName("ByL")
                                        .consistentRead(true)
                                        .select(Select.ALL_ATTRIBUTES))
                        .consumedCapacity()))
                .isEqualTo(Map.of("total", 5.0, "table", 4.0, "ByL", 1.0));
    }

    @Test
    void aTransactionCostsDoubleAndItsReplayCostsReads() {
        instance.create(table());
        assertThat(total(things.transact(Things.putAction(key("a", "1")), Things.putAction(key("a", "2")))
                        .consumedCapacity()))
                .isEqualTo(4);
        TransactWriteItemsRequest request = TransactWriteItemsRequest.builder()
                .transactItems(Things.putAction(sized("b", "1", 1_536)))
                .clientRequestToken("once")
                .returnConsumedCapacity("TOTAL")
                .build();
        assertThat(client.transactWriteItems(request).consumedCapacity().get(0))
                .extracting(ConsumedCapacity::writeCapacityUnits, ConsumedCapacity::readCapacityUnits)
                .containsExactly(4.0, null);
        assertThat(client.transactWriteItems(request).consumedCapacity().get(0))
                .extracting(ConsumedCapacity::writeCapacityUnits, ConsumedCapacity::readCapacityUnits)
                .containsExactly(null, 2.0);
    }

    @Test
    void collectionMetricsComeOnlyWithAnLsi() {
        instance.create(table().lsi("ByL", "pk/l", "ALL"));
        instance.create(table().named("Plain"));
        PutItemRequest put = PutItemRequest.builder()
                .tableName(TABLE)
                .item(key("a", "1"))
                .returnItemCollectionMetrics("SIZE")
                .build();
        assertThat(client.putItem(put).itemCollectionMetrics())
                .isEqualTo(ItemCollectionMetrics.builder()
                        .itemCollectionKey(item("pk", "a"))
                        .sizeEstimateRangeGB(0.0, 1.0)
                        .build());
        assertThat(client.putItem(put.copy(plain -> plain.tableName("Plain"))).itemCollectionMetrics())
                .isNull();
    }

    private static double total(List<ConsumedCapacity> byTable) {
        return byTable.stream().mapToDouble(ConsumedCapacity::capacityUnits).sum();
    }

    private static Map<String, Double> byPart(ConsumedCapacity consumed) {
        Map<String, Double> parts = new HashMap<>(Map.of(
                "total", consumed.capacityUnits(), "table", consumed.table().capacityUnits()));
        consumed.globalSecondaryIndexes().forEach((index, units) -> parts.put(index, units.capacityUnits()));
        consumed.localSecondaryIndexes().forEach((index, units) -> parts.put(index, units.capacityUnits()));
        return parts;
    }
}
