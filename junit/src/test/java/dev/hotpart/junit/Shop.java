package dev.hotpart.junit;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.enhanced.dynamodb.Key;
import software.amazon.awssdk.enhanced.dynamodb.document.EnhancedDocument;
import software.amazon.awssdk.enhanced.dynamodb.model.ReadBatch;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** An application. {@link AttributionTest} finds the lines of its calls by their comments. */
final class Shop {
    static final ScanRequest ONE_AT_A_TIME =
            ScanRequest.builder().tableName(TABLE).limit(1).build();
    static final GetItemRequest GET =
            GetItemRequest.builder().tableName(TABLE).key(key("a", "s")).build();

    private Shop() {}

    static void get(DynamoDbClient dynamo) {
        dynamo.getItem(GET); // get
    }

    @SuppressWarnings("UnicodeInCode") // A header cannot hold such a name as it is.
    static void größe(DynamoDbClient dynamo) {
        dynamo.getItem(GET); // not ASCII
    }

    static void getEnhanced(DynamoDbEnhancedClient enhanced) {
        enhanced.table(TABLE, Samples.SCHEMA).getItem(keyOf("a")); // enhanced
    }

    static CompletableFuture<?> getLater(DynamoDbAsyncClient async) {
        return async.getItem(GET); // later
    }

    static CompletableFuture<?> getInAPool(DynamoDbClient dynamo) {
        return CompletableFuture.supplyAsync(() -> dynamo.getItem(GET)); // pool
    }

    static Stream<?> getLazily(DynamoDbClient dynamo) {
        return Stream.of(GET).map(dynamo::getItem);
    }

    static long count(DynamoDbClient dynamo) {
        return dynamo.scanPaginator(ONE_AT_A_TIME).items().stream().count(); // pages
    }

    static Iterable<?> pages(DynamoDbClient dynamo) {
        return dynamo.scanPaginator(ONE_AT_A_TIME);
    }

    static CompletableFuture<?> readAllLater(DynamoDbAsyncClient async) {
        return async.scanPaginator(ONE_AT_A_TIME).subscribe(page -> {}); // async pages
    }

    static void register(DynamoDbClient dynamo) {
        if (!dynamo.getItem(GET).hasItem()) {
            create(dynamo);
        }
    }

    static void create(DynamoDbClient dynamo) {
        dynamo.putItem(put -> put.tableName(TABLE).item(GET.key()));
    }

    static void registerKnowingly(DynamoDbClient dynamo) {
        if (!dynamo.getItem(GET).hasItem()) {
            // hotpart-suppress check-then-put: Only the installer does this,
            // and it runs alone.
            dynamo.putItem(put -> put.tableName(TABLE).item(GET.key()));
        }
    }

    static void readOn(DynamoDbClient dynamo, Map<String, AttributeValue> after) {
        dynamo.scan(scan -> scan.tableName(TABLE).exclusiveStartKey(after)); // read on
    }

    static CompletableFuture<?> getBothLater(DynamoDbEnhancedAsyncClient enhanced) {
        ReadBatch both = ReadBatch.builder(EnhancedDocument.class)
                .mappedTableResource(enhanced.table(TABLE, Samples.SCHEMA))
                .addGetItem(keyOf("a"))
                .addGetItem(keyOf("b"))
                .build();
        return enhanced.batchGetItem(get -> get.readBatches(both)).subscribe(page -> {}); // async batch
    }

    static CompletableFuture<?> putBothLater(DynamoDbAsyncClient async) {
        List<WriteRequest> both = Stream.of("a", "b")
                .map(pk -> WriteRequest.builder()
                        .putRequest(put -> put.item(key(pk, "s")))
                        .build())
                .toList();
        var first = async.batchWriteItem(batch -> batch.requestItems(Map.of(TABLE, both))); // first batch
        return first.thenCompose(reply -> resend(async, reply));
    }

    private static CompletableFuture<BatchWriteItemResponse> resend(
            DynamoDbAsyncClient async, BatchWriteItemResponse reply) {
        return reply.unprocessedItems().isEmpty()
                ? CompletableFuture.completedFuture(reply)
                : async.batchWriteItem(batch -> batch.requestItems(reply.unprocessedItems()))
                        .thenCompose(next -> resend(async, next));
    }

    static Key keyOf(String pk) {
        return Key.builder().partitionValue(pk).sortValue("s").build();
    }
}
