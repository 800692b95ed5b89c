package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValueUpdate;
import software.amazon.awssdk.services.dynamodb.model.Condition;
import software.amazon.awssdk.services.dynamodb.model.ExpectedAttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;

class LegacyParametersTest extends ApiTest {
    @BeforeEach
    void fill() {
        instance.create(table());
        IntStream.range(0, 5).forEach(i -> things.put(key("a", "" + i, "n", i, "l", list(0))));
    }

    @Test
    void keyConditionsFiltersAndAttributesToGet() {
        QueryResponse reply = client.query(query -> query.tableName(TABLE)
                .keyConditions(Map.of("pk", is("EQ", "a"), "sk", is("BETWEEN", "1", "4")))
                .queryFilter(Map.of("n", is("IN", 0, 2, 4), "absent", is("NOT_NULL")))
                .conditionalOperator("OR")
                .attributesToGet("n"));
        assertThat(reply.items()).containsExactly(item("n", 2), item("n", 4));
    }

    @Test
    void attributeUpdatesUnderAnExpectation() {
        UpdateItemRequest update = UpdateItemRequest.builder()
                .tableName(TABLE)
                .key(key("a", "1"))
                .returnValues("ALL_NEW")
                .attributeUpdates(Map.of(
                        "n",
                        AttributeValueUpdate.builder().action("DELETE").build(),
                        "l",
                        AttributeValueUpdate.builder()
                                .action("ADD")
                                .value(list(1))
                                .build()))
                .expected(Map.of(
                        "n", ExpectedAttributeValue.builder().value(n("1")).build()))
                .build();
        assertThat(client.updateItem(update).attributes()).isEqualTo(key("a", "1", "l", list(0, 1)));
        assertFails(() -> client.updateItem(update), "ConditionalCheckFailedException", "failed");
    }

    @Test
    void theTwoGenerationsDoNotMix() {
        assertInvalid(
                () -> client.scan(
                        scan -> scan.tableName(TABLE).attributesToGet("n").filterExpression("attribute_exists(n)")),
                "Non-expression parameters: {AttributesToGet} Expression parameters: {FilterExpression}");
    }

    @Test
    void aConditionThatNoRangeAnswersIsRefusedOnlyOnceTheKeyIsKnown() {
        assertFails(
                () -> client.query(query -> query.tableName("Absent").keyConditions(Map.of("pk", is("NULL")))),
                "ResourceNotFoundException",
                "not found");
        assertInvalid(
                () -> client.query(query -> query.tableName(TABLE).keyConditions(Map.of("other", is("NULL")))),
                "missed key schema element: pk");
        assertInvalid(
                () -> client.query(query -> query.tableName(TABLE).keyConditions(Map.of("pk", is("NE", "a")))),
                "not an indexable operation");
    }

    private static Condition is(String operator, Object... values) {
        return Condition.builder()
                .comparisonOperator(operator)
                .attributeValueList(list(values).l())
                .build();
    }
}
