package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemResponse;

class ExpressionsTest extends ApiTest {
    private static final Map<String, AttributeValue> ITEM =
            key("a", "1", "n", 5, "s", "hello", "tags", ss("x", "y"), "l", list(1, 2, 3), "m", map("k", list("deep")));
    private static final Map<String, AttributeValue> VALUES = item(
            ":one",
            1,
            ":five",
            n("5.0"),
            ":nine",
            9,
            ":he",
            "he",
            ":x",
            "x",
            ":deep",
            "deep",
            ":S",
            "S",
            ":xs",
            ss("x"),
            ":xy",
            ss("y", "x"),
            ":list",
            list(0),
            ":none",
            ss());

    @BeforeEach
    void createTable() {
        instance.create(table());
        things.put(ITEM);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        n = :five | true
        n <> :five | false
        absent <> :five | true
        absent < :five | false
        s > :one | false
        :one < n | true
        n BETWEEN :one AND :five | true
        n in (:one, :nine) | false
        tags = :xy | true
        begins_with(s, :he) | true
        contains(tags, :x) AND contains(l, :one) AND contains(s, :he) | true
        size(s) = :five | true
        attribute_type(m.k[0], :S) | true
        m.k[0] = :deep AND attribute_not_exists(m.k[1]) | true
        n = :five OR n = :one AND n = :nine | true
        (n = :five OR n = :one) AND n = :nine | false
        NOT n = :one AND n = :nine | false
        """)
    void conditions(String condition, boolean holds) {
        assertThat(client.scan(scan -> scan.tableName(TABLE)
                                .filterExpression(condition)
                                .expressionAttributeValues(valuesIn(condition)))
                        .count())
                .isEqualTo(holds ? 1 : 0);
    }

    static Stream<Arguments> updates() {
        return Stream.of(
                Arguments.of("SET n = n - :nine", "n", n("-4")),
                Arguments.of("SET n = s, s = n", "s", n("5")),
                Arguments.of("SET z = if_not_exists(z, :one) + :one", "z", n("2")),
                Arguments.of("SET l = list_append(:list, l)", "l", list(0, 1, 2, 3)),
                Arguments.of("SET l[7] = :nine", "l", list(1, 2, 3, 9)),
                Arguments.of("REMOVE l[0], l[1]", "l", list(3)),
                Arguments.of("SET m.k[0] = :x", "m", map("k", list("x"))),
                Arguments.of("add z :xs", "z", ss("x")),
                Arguments.of("DELETE tags :xs", "tags", ss("y")),
                Arguments.of("DELETE tags :xy", "tags", null));
    }

    @ParameterizedTest
    @MethodSource
    void updates(String expression, String attribute, AttributeValue expected) {
        assertThat(update(expression).attributes().get(attribute)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SET status = :one | reserved keyword: status
        SET a = :missing | attribute value: :missing
        SET #missing = :one | attribute name: #missing
        SET a = :one SET b = :one | can only be used once
        SET a = :none | string set  may not be empty
        SET a = :one, | Syntax error
        SET m.k = :one REMOVE m | overlap
        SET l[0] = :one, l.a = :one | conflict
        SET l[0] = :one, l.a = :one REMOVE m.k, m | overlap
        SET a = list_append(:x, l) ADD b :x | operator: ADD, operand type: STRING
        SET a = s + :one | incorrect data type
        SET a = absent | does not exist in the item
        SET absent.a = :one | invalid for update
        SET a = size(l) | not allowed in an update expression
        """)
    void refusedUpdatesChangeNothing(String expression, String why) {
        assertInvalid(() -> update(expression), why);
        assertThat(things.get(key("a", "1"))).isEqualTo(ITEM);
    }

    @Test
    void everyPlaceholderMustBeUsed() {
        assertInvalid(
                () -> things.update(key("a", "1"), "SET n = :one", ":one", 1, ":spare", 2),
                "unused in expressions: keys: {:spare}");
        assertInvalid(
                () -> client.scan(scan -> scan.tableName(TABLE)
                        .projectionExpression("n")
                        .expressionAttributeNames(Map.of("#spare", "s"))),
                "unused in expressions: keys: {#spare}");
    }

    @Test
    void aProjectionKeepsNestingAndClosesUpLists() {
        assertThat(client.getItem(get -> get.tableName(TABLE)
                                .key(key("a", "1"))
                                .projectionExpression("l[2], l[0], #m.k, absent")
                                .expressionAttributeNames(Map.of("#m", "m")))
                        .item())
                .isEqualTo(item("l", list(1, 3), "m", map("k", list("deep"))));
    }

    private UpdateItemResponse update(String expression) {
        return client.updateItem(update -> update.tableName(TABLE)
                .key(key("a", "1"))
                .updateExpression(expression)
                .expressionAttributeValues(valuesIn(expression))
                .returnValues("ALL_NEW"));
    }

    private static Map<String, AttributeValue> valuesIn(String expression) {
        Map<String, AttributeValue> used = new HashMap<>(VALUES);
        used.keySet()
                .removeIf(placeholder -> !Pattern.compile(placeholder + "\\b")
                        .matcher(expression)
                        .find());
        return used.isEmpty() ? null : used;
    }
}
