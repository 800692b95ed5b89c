package dev.hotpart.core.api;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.ns;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ExecuteStatementResponse;
import software.amazon.awssdk.services.dynamodb.model.Select;

/** Which calls an event loop takes on, and the operators that once took minutes there. */
class BriefCallsTest extends ApiTest {
    private static final String KEY = "'TableName':'Things','Key':{'pk':{'S':'a'},'sk':{'S':'1'}}";

    @BeforeEach
    void createTable() {
        instance.create(table());
        things.put(key("a", "1"));
    }

    static Stream<Arguments> calls() {
        String longCondition = "attribute_exists(pk) AND ".repeat(30) + "attribute_exists(sk)";
        return Stream.of(
                Arguments.of("GetItem", KEY, true),
                Arguments.of("Scan", "'TableName':'Things','FilterExpression':'a = b'", true),
                Arguments.of("DeleteItem", KEY + ",'ConditionExpression':'" + longCondition + "'", false),
                Arguments.of("Scan", "'TableName':'Things','ScanFilter':{'a':{'ComparisonOperator':'NULL'}}", false),
                Arguments.of("ExecuteStatement", "'Statement':'SELECT * FROM Things'", false),
                Arguments.of("TransactWriteItems", "'TransactItems':[{'Delete':{" + KEY + "}}]", false),
                Arguments.of("DeleteTable", "'TableName':'Things'", false));
    }

    @ParameterizedTest
    @MethodSource("calls")
    void aCallThatMayBeSlowIsLeftUndoneForAWorker(String operation, String members, boolean isBrief) {
        DynamoDb dynamoDb = instance.dynamoDb();
        RawRequest request = new RawRequest(
                "/",
                Map.of("X-Amz-Target", "DynamoDB_20120810." + operation),
                ("{" + members.replace('\'', '"') + "}").getBytes(UTF_8));

        Response reply = dynamoDb.mayBeBrief(request) ? dynamoDb.handleIfBrief(request) : null;

        assertThat(reply == null ? null : reply.status()).isEqualTo(isBrief ? 200 : null);
        assertThat(things.all(null)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"b, 0", "a, 2"})
    void containsFindsALongRepetitivePart(String ending, int matches) {
        String whole = "a".repeat(400_000);
        String part = "a".repeat(200_000) + ending;
        things.put(key("text", "1", "s", whole));
        things.put(key("bytes", "1", "s", AttributeValue.fromB(SdkBytes.fromUtf8String(whole))));

        assertThat(client.scan(scan -> scan.tableName(TABLE)
                                .filterExpression("contains(s, :s) OR contains(s, :b)")
                                .expressionAttributeValues(
                                        item(":s", part, ":b", AttributeValue.fromB(SdkBytes.fromUtf8String(part))))
                                .select(Select.COUNT))
                        .count())
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void inComparesLargeSetsWhateverTheirOrder(int shift, int matches) {
        things.put(key(
                "set",
                "1",
                "s",
                ns(IntStream.range(0, 30_000).mapToObj(i -> "" + i).toArray(String[]::new))));
        AttributeValue reversed = ns(IntStream.range(0, 30_000)
                .mapToObj(i -> "" + (29_999 - i + shift))
                .toArray(String[]::new));

        assertThat(client.scan(scan -> scan.tableName(TABLE)
                                .filterExpression("s IN (" + ":v,".repeat(99) + ":v)")
                                .expressionAttributeValues(item(":v", reversed))
                                .select(Select.COUNT))
                        .count())
                .isEqualTo(matches);
    }

    @Test
    void aStatementWithThousandsOfBranchesIsNarrowedByHundredsOfClauses() {
        things.put(key("p1", "s1"));
        things.put(key("p1", "a"));
        String partitions =
                IntStream.range(0, 100).mapToObj(i -> "'p" + i + "'").collect(joining(","));
        String sortKeys = IntStream.range(0, 49).mapToObj(i -> "'s" + i + "',").collect(joining()) + "'a'";

        ExecuteStatementResponse found = things.execute("SELECT sk FROM Things WHERE pk IN [" + partitions
                + "] AND sk IN [" + sortKeys + "]" + " AND sk>'b'".repeat(600));

        assertThat(text(found.items(), "sk")).containsExactly("s1");
    }
}
