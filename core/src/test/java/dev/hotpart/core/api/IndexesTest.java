package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.addGsi;
import static dev.hotpart.testkit.TableSpec.dropGsi;
import static dev.hotpart.testkit.TableSpec.table;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.testkit.Threads;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class IndexesTest extends ApiTest {
    @Test
    void eachProjectionHoldsItsAttributesAndItemsWithoutTheKeyStayOut() {
        instance.create(
                table().gsi("All", "g", "ALL").gsi("Keys", "g", "KEYS_ONLY").gsi("Some", "g", "p"));
        things.put(key("a", "1", "g", "x", "p", 1, "q", 2));
        things.put(key("a", "2", "p", 1));
        assertThat(things.all("All")).containsExactly(key("a", "1", "g", "x", "p", 1, "q", 2));
        assertThat(things.all("Keys")).containsExactly(key("a", "1", "g", "x"));
        assertThat(things.all("Some")).containsExactly(key("a", "1", "g", "x", "p", 1));
        assertInvalid(
                () -> things.query("g", "x", query -> query.indexName("Some").projectionExpression("q")),
                "does not project [q]");
        assertInvalid(
                () -> things.query("g", "x", query -> query.indexName("All").consistentRead(true)),
                "Consistent reads are not supported");
    }

    @Test
    void anIndexKeyKeepsItsTypeAndIsNeverNested() {
        instance.create(table().gsi("ByG", "g", "ALL"));
        assertInvalid(() -> things.put(key("a", "1", "g", 1)), "Type mismatch for Index Key g");
        assertInvalid(() -> things.update(key("a", "1"), "SET g = :g", ":g", ""), "secondary index key");
        assertInvalid(() -> things.update(key("a", "1"), "SET x = g[0]"), "IndexKey: g");
    }

    @Test
    void aKeyOfSeveralAttributesIsQueriedFromTheLeft() {
        instance.create(table().gsi("Wide", "a,b/c:N,d", "ALL"));
        things.put(key("1", "-", "a", "x", "b", "y", "c", 10, "d", "m"));
        things.put(key("2", "-", "a", "x", "b", "y", "c", 9, "d", "z"));
        things.put(key("3", "-", "a", "x", "b", "y", "c", 10, "d", "a"));
        things.put(key("4", "-", "a", "xy", "b", "y", "c", 10, "d", "m"));
        assertThat(wide("a = :a AND b = :b", ":a", "x", ":b", "y")).containsExactly("2", "3", "1");
        assertThat(wide("a = :a AND b = :b AND c = :c AND d > :d", ":a", "x", ":b", "y", ":c", 10, ":d", "b"))
                .containsExactly("1");
        assertInvalid(() -> wide("a = :a", ":a", "x"), "missed key schema element: b");
        assertInvalid(() -> wide("a = :a AND b = :a AND d = :a", ":a", "x"), "must have equality conditions");
    }

    @Test
    void aDroppedIndexLeavesNothingForTheNextOfItsName() {
        instance.create(table().gsi("ByG", "g", "ALL"));
        things.put(key("a", "1", "g", "x"));
        things.put(key("a", "2", "h", "x"));
        things.put(key("a", "3", "h", 7));
        client.updateTable(dropGsi("ByG"));
        assertInvalid(() -> things.all("ByG"), "does not have the specified index");
        client.updateTable(addGsi("ByG", "h", "ALL"));
        assertThat(text(things.all("ByG"), "sk")).containsExactly("2");
        assertThat(things.describe().globalSecondaryIndexes().get(0).itemCount())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anIndexEqualsItsTablesProjectionEvenIfAddedUnderConcurrentWrites(int seed) {
        instance.create(table().gsi("First", "g", "p"));
        IntStream.range(0, 1_500)
                .forEach(i -> instance.raw(
                        "PutItem", EvenLoad.request("Item", Map.of("pk", "p" + i, "sk", "s", "g", "g" + i % 7))));
        CountDownLatch writing = new CountDownLatch(2);
        AtomicBoolean added = new AtomicBoolean();
        Threads.together(3, thread -> {
            if (thread == 0) {
                try {
                    assertThatCode(writing::await).doesNotThrowAnyException();
                    client.updateTable(addGsi("Late", "g", "p"));
                } finally {
                    added.set(true);
                }
                return;
            }
            Random random = new Random(10L * seed + thread);
            for (int i = 0; i < 100 || !added.get(); i++) {
                writing.countDown();
                Map<String, AttributeValue> key = key("p" + random.nextInt(1_500), "s");
                switch (random.nextInt(4)) {
                    case 0 -> things.delete(key);
                    case 1 -> things.update(key, "REMOVE g");
                    case 2 -> things.update(key, "SET g = :g", ":g", "g" + random.nextInt(7));
                    default -> things.update(key, random.nextBoolean() ? "SET p = :v" : "SET q = :v", ":v", i);
                }
            }
        });
        Set<Map<String, AttributeValue>> projected = things.all(null).stream()
                .filter(item -> item.containsKey("g"))
                .map(item -> item.entrySet().stream()
                        .filter(attribute -> !attribute.getKey().equals("q"))
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)))
                .collect(toSet());
        for (String index : List.of("First", "Late")) {
            assertThat(things.all(index)).hasSize(projected.size()).allMatch(projected::contains);
        }
    }

    private List<String> wide(String keys, Object... values) {
        return text(
                client.query(query -> query.tableName(TABLE)
                                .indexName("Wide")
                                .keyConditionExpression(keys)
                                .expressionAttributeValues(item(values)))
                        .items(),
                "pk");
    }
}
