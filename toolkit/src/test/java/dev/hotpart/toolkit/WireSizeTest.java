package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.b;
import static dev.hotpart.testkit.Items.bs;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.ns;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.toolkit.World.numbered;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNul;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableRequest;

/** Holds sizes to the bodies that the SDK really sends. */
class WireSizeTest {
    private final List<Long> bodySizes = new ArrayList<>();

    @AutoClose
    private final World world = new World(table());

    @AutoClose
    private final DynamoDbClient dynamo = world.hotpart
            .connect(DynamoDbClient.builder()
                    .overrideConfiguration(override -> override.addExecutionInterceptor(new ExecutionInterceptor() {
                        @Override
                        public void beforeTransmission(
                                Context.BeforeTransmission context, ExecutionAttributes attributes) {
                            if (!(context.request() instanceof DescribeTableRequest)) {
                                bodySizes.add(context.requestBody()
                                        .orElseThrow()
                                        .optionalContentLength()
                                        .orElseThrow());
                            }
                        }
                    })))
            .build();

    @Test
    void noKindOfValueTakesMoreThanIsAllowedForIt() {
        Stream<AttributeValue> texts = Stream.of("", "a", "\"", "\\", "/", "\u0001", "\u007f", "é", "€", "😀")
                .map(text -> fromS(text.repeat(9)));
        Stream<AttributeValue> others = Stream.of(
                n("-1.50"),
                b(),
                b(1),
                b(1, 2),
                b(1, 2, 3),
                fromBool(false),
                fromNul(true),
                ss("\"", "b"),
                ns("1", "2"),
                bs(b(1), b(2)),
                list(),
                map(),
                map("\u0001\"", list(1)));
        assertThat(Stream.concat(texts, others)).allSatisfy(value -> {
            Map<String, AttributeValue> item = key("a", "b", "values", fromL(nCopies(100, value)));
            dynamo.putItem(put -> put.tableName(TABLE).item(item));
            long sent = bodySizes.remove(0) - "{'TableName':'Things','Item':}".length();
            assertThat(WireSize.of(item)).isBetween(sent, sent * 11 / 10);
        });
    }

    @Test
    void aBatchOfValidItemsIsSplitToStayUnderSixteenMegabytes() {
        AttributeValue numbers = fromL(nCopies(70_000, n("1")));
        Batches.of(dynamo, TABLE).put(numbered(25, i -> key("p" + i, "s", "numbers", numbers)));
        assertThat(bodySizes).hasSize(2).allMatch(bytes -> bytes <= 16 * 1_024 * 1_024);
        assertThat(dynamo.describeTable(table -> table.tableName(TABLE)).table().itemCount())
                .isEqualTo(25);
    }
}
