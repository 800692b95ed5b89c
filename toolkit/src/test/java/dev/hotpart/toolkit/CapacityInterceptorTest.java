package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.embedded.Usage;
import dev.hotpart.testkit.TableSpec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchStatementRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

class CapacityInterceptorTest {
    private static final Map<String, AttributeValue> ITEM = key("a", "b", "g", "x", "l", "y", "pad", "x".repeat(1_500));

    @AutoClose
    private final World world = new World(indexed());

    private final List<Consumption> seen = new CopyOnWriteArrayList<>();
    private final DynamoDbClient dynamo = reporting(world, DynamoDbClient.builder(), seen::add);

    @Test
    void reportsEachCallOnceUnderEveryHazard() {
        World.underEveryHazard(indexed(), hazardous -> {
            seen.clear();
            DynamoDbClient client = reporting(hazardous, DynamoDbClient.builder(), seen::add);
            Usage usage = hazardous.hotpart.measure(() -> {
                Batches.of(client, TABLE)
                        .withRetries(10, hazardous.backoff())
                        .put(World.numbered(5, i -> key("a", "s" + i, "g", "x")));
                client.getItem(get -> get.tableName(TABLE).key(key("a", "s1")));
                client.putItem(put -> put.tableName(TABLE).item(ITEM));
            });
            assertThat(seen).hasSize(usage.calls() - usage.calls("DescribeTable"));
            assertThat(seen.stream()
                            .filter(Consumption::write)
                            .mapToDouble(Consumption::tableUnits)
                            .sum())
                    .isEqualTo(5 + 2);
        });
    }

    @Test
    void splitsUnitsByIndex() {
        dynamo.putItem(put -> put.tableName(TABLE).item(ITEM).returnConsumedCapacity(ReturnConsumedCapacity.NONE));
        dynamo.query(query -> query.tableName(TABLE)
                .indexName("Global")
                .keyConditionExpression("g = :g")
                .expressionAttributeValues(item(":g", "x")));
        dynamo.listTables();
        assertThat(seen)
                .containsExactly(
                        new Consumption("PutItem", TABLE, true, 2, Map.of("Global", 2.0, "Local", 1.0)),
                        new Consumption("Query", TABLE, false, 0, Map.of("Global", 0.5)));
    }

    @Test
    void reportsEachTableOfATransactionAndItsReplayAsARead() {
        world.dynamo.createTable(table().named("Other").request());
        List<TransactWriteItem> puts = Stream.of(TABLE, "Other")
                .map(name -> TransactWriteItem.builder()
                        .put(put -> put.tableName(name).item(key("a", "b")))
                        .build())
                .toList();
        dynamo.transactWriteItems(request -> request.transactItems(puts).clientRequestToken("once"));
        assertThat(seen)
                .containsExactlyInAnyOrder(
                        new Consumption("TransactWriteItems", TABLE, true, 2, Map.of()),
                        new Consumption("TransactWriteItems", "Other", true, 2, Map.of()));
        dynamo.transactWriteItems(request -> request.transactItems(puts).clientRequestToken("once"));
        assertThat(seen).extracting(Consumption::write).containsExactly(true, true, false, false);
    }

    @Test
    void tellsPartiQlReadsFromWrites() {
        dynamo.executeStatement(request -> request.statement(" insert into Things value {'pk': 'a', 'sk': 'b'}"));
        dynamo.batchExecuteStatement(request -> request.statements(BatchStatementRequest.builder()
                .statement("SELECT * FROM Things WHERE pk = 'a' AND sk = 'b'")
                .build()));
        assertThat(seen).extracting(Consumption::write).containsExactly(true, false);
    }

    @Test
    void aCallbackThatThrowsDoesNotFailAnAsyncCall() {
        try (DynamoDbAsyncClient async = reporting(world, DynamoDbAsyncClient.builder(), used -> {
            seen.add(used);
            throw new IllegalStateException("The metrics are down");
        })) {
            async.putItem(put -> put.tableName(TABLE).item(ITEM)).join();
        }
        assertThat(seen).extracting(Consumption::totalUnits).containsExactly(5.0);
    }

    private static TableSpec indexed() {
        return table().gsi("Global", "g", "ALL").lsi("Local", "pk/l", "KEYS_ONLY");
    }

    private static <B extends AwsClientBuilder<B, C>, C> C reporting(
            World world, B builder, Consumer<Consumption> callback) {
        return world.hotpart
                .connect(builder.overrideConfiguration(
                        override -> override.addExecutionInterceptor(CapacityInterceptor.reportingTo(callback))))
                .build();
    }
}
