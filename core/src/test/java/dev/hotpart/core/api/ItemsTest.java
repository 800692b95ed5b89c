package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.b;
import static dev.hotpart.testkit.Items.bs;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.ns;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hotpart.testkit.Things;
import dev.hotpart.testkit.Threads;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;

class ItemsTest extends ApiTest {
    @BeforeEach
    void createTable() {
        instance.create(table());
    }

    @Test
    void everyTypeComesBackAsItWasPut() {
        Map<String, AttributeValue> item = key(
                "é😀",
                "\0",
                "s",
                "",
                "n",
                n("-1." + "9".repeat(37)),
                "b",
                b(0, 255),
                "bool",
                false,
                "nul",
                AttributeValue.fromNul(true),
                "ss",
                ss("", "a"),
                "ns",
                ns("1", "10"),
                "bs",
                bs(b(), b(1)),
                "l",
                list(1, "\"\\\n", list()),
                "m",
                map("a.b", map()));
        things.put(item);
        assertThat(things.get(key("é😀", "\0"))).isEqualTo(item);
    }

    @Test
    void eachFormOfReturnValues() {
        Map<String, Map<String, AttributeValue>> expected = Map.of(
                "NONE",
                Map.of(),
                "ALL_OLD",
                key("a", "1", "x", 1, "y", 1),
                "ALL_NEW",
                key("a", "1", "x", 2, "y", 1),
                "UPDATED_OLD",
                item("x", 1),
                "UPDATED_NEW",
                item("x", 2));
        expected.forEach((form, attributes) -> {
            things.put(key("a", "1", "x", 1, "y", 1));
            assertThat(client.updateItem(update -> update.tableName(TABLE)
                                    .key(key("a", "1"))
                                    .updateExpression("ADD x :one")
                                    .expressionAttributeValues(item(":one", 1))
                                    .returnValues(form))
                            .attributes())
                    .as(form)
                    .isEqualTo(attributes);
        });
    }

    @Test
    void aFailedConditionChangesNothingAndCanReturnTheItem() {
        things.put(key("a", "1", "x", 1));
        ConditionalCheckFailedException failure = catchThrowableOfType(
                ConditionalCheckFailedException.class,
                () -> client.deleteItem(delete -> delete.tableName(TABLE)
                        .key(key("a", "1"))
                        .conditionExpression("attribute_not_exists(x)")
                        .returnValuesOnConditionCheckFailure("ALL_OLD")));
        assertThat(failure.item()).isEqualTo(key("a", "1", "x", 1)).isEqualTo(things.get(key("a", "1")));
    }

    @Test
    void anItemMayBeExactlyFourHundredKilobytes() {
        things.put(sized("a", "1", 409_600));
        assertInvalid(() -> things.put(sized("a", "1", 409_601)), "Item size has exceeded");
        assertInvalid(() -> things.update(key("a", "1"), "SET x = :x", ":x", 1), "Item size to update has exceeded");
    }

    @Test
    void aKeyMustFitTheSchema() {
        assertInvalid(() -> things.get(item("pk", "a")), "does not match the schema");
        assertInvalid(() -> things.put(item("pk", "a", "sk", 1)), "Type mismatch for key sk");
        assertInvalid(() -> things.put(key("", "1")), "cannot contain an empty string");
        assertInvalid(() -> things.put(key("x".repeat(2_049), "1")), "Size of hashkey");
        assertInvalid(() -> things.update(key("a", "1"), "REMOVE sk"), "part of the key");
    }

    @Test
    void aBatchWithOneBadMemberWritesNothing() {
        assertInvalid(
                () -> things.write(List.of(Things.putRequest(key("a", "1")), Things.putRequest(item("pk", "b")))),
                "does not match the schema");
        assertInvalid(
                () -> things.write(List.of(Things.putRequest(key("a", "1")), Things.putRequest(key("a", "1")))),
                "duplicates");
        assertThat(things.all(null)).isEmpty();
    }

    @Test
    void aBatchReadTakesAMegabyteAndOneMoreItemFromAPartition() {
        IntStream.range(0, 5).forEach(i -> things.put(sized("a", "" + i, 400_000)));
        BatchGetItemResponse reply = things.getAll(
                IntStream.range(0, 5).mapToObj(i -> key("a", "" + i)).toList(), true);
        assertThat(reply.responses().get(TABLE)).hasSize(3);
        assertThat(reply.unprocessedKeys().get(TABLE).keys()).containsExactly(key("a", "3"), key("a", "4"));
        assertThat(reply.unprocessedKeys().get(TABLE).consistentRead()).isTrue();
        assertThat(reply.consumedCapacity().get(0).table().capacityUnits()).isEqualTo(3 * 98 + 2);
    }

    @Test
    void concurrentIncrementsAreAllCounted() {
        Threads.together(
                4,
                thread ->
                        IntStream.range(0, 100).forEach(i -> things.update(key("a", "1"), "ADD hits :one", ":one", 1)));
        assertThat(things.get(key("a", "1"))).containsEntry("hits", n("400"));
    }
}
