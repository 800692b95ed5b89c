package dev.hotpart.junit;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.insight.report.Strike;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.enhanced.dynamodb.AttributeConverterProvider;
import software.amazon.awssdk.enhanced.dynamodb.AttributeValueType;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.enhanced.dynamodb.TableMetadata;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.enhanced.dynamodb.document.EnhancedDocument;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** Users' tests, many of which are meant to fail. {@link OutcomesTest} runs them. */
final class Samples {
    static final String PROPERTY = "samples.endpoint";
    static final TableSchema<EnhancedDocument> SCHEMA = TableSchema.documentSchemaBuilder()
            .addIndexPartitionKey(TableMetadata.primaryIndexName(), "pk", AttributeValueType.S)
            .addIndexSortKey(TableMetadata.primaryIndexName(), "sk", AttributeValueType.S)
            .attributeConverterProviders(AttributeConverterProvider.defaultProvider())
            .build();

    private Samples() {}

    static DynamoDbClient clientAt(URI endpoint) {
        return DynamoDbClient.builder()
                .endpointOverride(endpoint)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("any", "any")))
                .build();
    }

    static BatchWriteItemResponse writeTwoAndForget(DynamoDbClient dynamo) {
        List<WriteRequest> two = Stream.of("a", "b")
                .map(pk -> WriteRequest.builder()
                        .putRequest(put -> put.item(key(pk, "s")))
                        .build())
                .toList();
        return dynamo.batchWriteItem(
                BatchWriteItemRequest.builder().requestItems(Map.of(TABLE, two)).build());
    }

    @HotpartTest(load = "things.yaml", inject = Hazard.PARTIAL_BATCHES)
    static class DropsWrites {
        @Test
        void test(DynamoDbClient dynamo) {
            writeTwoAndForget(dynamo);
        }
    }

    @HotpartTest(load = "things.yaml", inject = Hazard.PARTIAL_BATCHES, config = "lenient.yaml")
    static class DropsWritesKnowingly extends DropsWrites {}

    @HotpartTest(load = "things.yaml", inject = Hazard.PARTIAL_BATCHES, shared = true)
    static class DropsWritesInASharedInstance extends DropsWrites {}

    @HotpartTest(load = "things.yaml")
    static class Scans {
        @Test
        void passes(DynamoDbClient dynamo) {
            for (int i = 0; i < 10; i++) {
                dynamo.scan(scan -> scan.tableName(TABLE)
                        .filterExpression("colour = :c")
                        .expressionAttributeValues(item(":c", "red")));
            }
        }

        @Test
        @HotpartTest(failOn = HotpartTest.FailOn.WARNING)
        void fails(DynamoDbClient dynamo) {
            passes(dynamo);
        }
    }

    @HotpartTest(load = "things.yaml", spareTestCalls = true, failOn = HotpartTest.FailOn.WARNING)
    static class ChecksThenPuts {
        @Test
        void passesSinceTheRuleIsNew(DynamoDbClient dynamo, Hotpart hotpart) {
            Shop.register(dynamo);
            assertThat(hotpart.finalReport().findings()).hasSize(1);
        }

        @Test
        @HotpartTest(strict = true)
        void fails(DynamoDbClient dynamo) {
            Shop.register(dynamo);
        }

        @Test
        @HotpartTest(strict = true)
        void passesByAComment(DynamoDbClient dynamo, Hotpart hotpart) {
            Shop.registerKnowingly(dynamo);
            assertThat(hotpart.finalReport().suppressed()).hasSize(1);
        }

        @Test
        @HotpartTest(strict = true)
        void passesByItsOwnWord(DynamoDbClient dynamo, Hotpart hotpart) {
            hotpart.suppress("check-then-put", "It runs alone.");
            Shop.register(dynamo);
        }

        @Test
        @HotpartTest(strict = true)
        void passesSinceTheTestMadeTheSequence(DynamoDbClient dynamo) {
            Shop.get(dynamo);
            Shop.create(dynamo);
        }
    }

    @HotpartTest(load = "things.yaml", inject = Hazard.PARTIAL_BATCHES)
    static class NoticesItsDroppedWrite {
        @Test
        void test(DynamoDbClient dynamo) {
            writeTwoAndForget(dynamo);
            assertThat(dynamo.scan(scan -> scan.tableName(TABLE)).count()).isEqualTo(2);
        }
    }

    @HotpartTest(load = "things.yaml", shared = true, strict = true)
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class WritesWhatAnotherTestDropped {
        @Test
        void first(DynamoDbClient dynamo, Hotpart hotpart) {
            hotpart.inject(Hazard.PARTIAL_BATCHES);
            writeTwoAndForget(dynamo);
        }

        @Test
        void second(DynamoDbClient dynamo) {
            writeTwoAndForget(dynamo);
        }
    }

    @HotpartTest(load = "things.yaml", injectAll = true, manualClock = true)
    static class FailsByChance {
        @Test
        void test(DynamoDbClient dynamo) {
            throw new IllegalStateException(Stream.generate(
                            () -> writeTwoAndForget(dynamo).unprocessedItems().toString())
                    .limit(40)
                    .collect(joining()));
        }
    }

    @HotpartTest(load = "things.yaml")
    static class Parallel {
        /** Unlike a CyclicBarrier, it tells JUnit's pool that a thread is blocked, so the pool wakes another. */
        private static final Phaser ALL_RUNNING = new Phaser(4);

        @RepeatedTest(4)
        void test(DynamoDbClient dynamo) throws Exception {
            dynamo.putItem(
                    put -> put.tableName(TABLE).item(key(Thread.currentThread().getName(), "s")));
            ALL_RUNNING.awaitAdvanceInterruptibly(ALL_RUNNING.arrive(), 1, TimeUnit.MINUTES);
            assertThat(dynamo.scan(scan -> scan.tableName(TABLE)).count()).isEqualTo(1);
        }
    }

    /** As in Spring, one client is built from a property before the first test, and is kept. */
    @HotpartTest(load = "things.yaml", endpointProperty = PROPERTY)
    static class KeepsItsClient {
        private static final AtomicReference<DynamoDbClient> KEPT = new AtomicReference<>();

        private final DynamoDbClient kept = KEPT.updateAndGet(
                client -> client != null ? client : clientAt(URI.create(System.getProperty(PROPERTY))));

        @RepeatedTest(4)
        void test(DynamoDbClient inProcess) {
            kept.putItem(put -> put.tableName(TABLE).item(key(UUID.randomUUID().toString(), "s")));
            assertThat(inProcess.scan(scan -> scan.tableName(TABLE)).count()).isEqualTo(1);
        }
    }

    static class KeepsTheSameClient extends KeepsItsClient {}

    /** Each test must have the shared instance to itself, behind the URL, while other classes run. */
    @HotpartTest(shared = true, endpointProperty = PROPERTY)
    static class SharesAnEndpoint {
        @BeforeAll
        static void create() {
            try (DynamoDbClient overHttp = clientAt(URI.create(System.getProperty(PROPERTY)))) {
                overHttp.createTable(table().request());
            }
        }

        @RepeatedTest(4)
        void test(DynamoDbClient inProcess, @HotpartEndpoint URI endpoint) {
            Map<String, AttributeValue> key = key(UUID.randomUUID().toString(), "s");
            try (DynamoDbClient overHttp = clientAt(endpoint)) {
                overHttp.putItem(put -> put.tableName(TABLE).item(key));
            }
            assertThat(inProcess.scan(scan -> scan.tableName(TABLE)).items()).containsExactly(key);
            inProcess.deleteItem(delete -> delete.tableName(TABLE).key(key));
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class SharesAnEndpointAndItself extends SharesAnEndpoint {}

    @HotpartTest(endpointProperty = PROPERTY)
    static class Skips {
        @Test
        @Disabled("It is meant to be skipped")
        void test() {}
    }

    @HotpartTest(endpointProperty = PROPERTY)
    static class CannotStart {
        CannotStart() {
            throw new IllegalStateException("The constructor failed");
        }

        @RepeatedTest(2)
        void test() {}
    }

    @HotpartTest(load = "things.yaml")
    static class DropsWritesThroughItsField {
        private final DynamoDbClient dynamo;

        DropsWritesThroughItsField(DynamoDbClient dynamo, DynamoDbEnhancedClient enhanced) {
            this.dynamo = dynamo;
            enhanced.table(TABLE, SCHEMA);
        }

        @Test
        @HotpartTest(inject = Hazard.PARTIAL_BATCHES)
        void test() {
            writeTwoAndForget(dynamo);
        }
    }

    @HotpartTest(load = "things.yaml")
    static class WritesInItsConstructor {
        WritesInItsConstructor(DynamoDbClient dynamo) {
            dynamo.putItem(put -> put.tableName(TABLE).item(key("a", "s")));
        }

        @RepeatedTest(2)
        void test(DynamoDbClient dynamo) {
            assertThat(dynamo.scan(scan -> scan.tableName(TABLE)).count()).isEqualTo(1);
        }

        @Test
        @HotpartTest(seed = 3)
        void withItsOwnSettings(DynamoDbClient dynamo) {
            test(dynamo);
        }
    }

    @HotpartTest
    static class CreatesTablesOnce {
        @BeforeAll
        static void create(DynamoDbClient dynamo) {
            dynamo.createTable(table().request());
        }

        @RepeatedTest(2)
        void test(DynamoDbClient dynamo) {
            assertThat(dynamo.listTables().tableNames()).containsExactly(TABLE);
        }
    }

    @HotpartTest(shared = true)
    static class SharesTables extends CreatesTablesOnce {}

    @HotpartTest(shared = true)
    static class SharesAndOverrides {
        @Test
        @HotpartTest(injectAll = true)
        void test() {}
    }

    @HotpartTest(load = "things.yaml", inject = Hazard.PARTIAL_BATCHES, endpointProperty = PROPERTY)
    static class DropsWritesOverHttp {
        @Test
        void test() {
            try (DynamoDbClient own = clientAt(URI.create(System.getProperty(PROPERTY)))) {
                writeTwoAndForget(own);
            }
        }
    }

    @HotpartTest(
            load = "things.yaml",
            inject = Hazard.PARTIAL_BATCHES,
            shared = true,
            spareTestCalls = true,
            failOn = HotpartTest.FailOn.NEVER)
    static class SharesAndInjects {
        @BeforeAll
        static void once(DynamoDbClient dynamo) {
            assertThat(writeTwoAndForget(dynamo).unprocessedItems()).isEmpty();
        }

        @BeforeEach
        void each(DynamoDbClient dynamo) {
            once(dynamo);
        }

        @RepeatedTest(value = 2, name = "{currentRepetition}")
        void test(DynamoDbClient dynamo, Hotpart hotpart) {
            assertThat(writeTwoAndForget(dynamo).unprocessedItems()).isNotEmpty();
            hotpart.inject();
            assertThat(writeTwoAndForget(dynamo).unprocessedItems()).isEmpty();
        }

        @AfterAll
        static void last(DynamoDbClient dynamo, Hotpart hotpart) {
            once(dynamo);
            assertThat(hotpart.report().strikes())
                    .extracting(Strike::test)
                    .containsExactly(
                            "Samples$SharesAndInjects > test(DynamoDbClient, Hotpart) > 1",
                            "Samples$SharesAndInjects > test(DynamoDbClient, Hotpart) > 2");
        }
    }

    @HotpartTest(now = "noon")
    static class StartsAtNoon extends DropsWrites {}

    @HotpartTest(load = "things.yaml", tableNames = "Thing=things")
    static class NamesNoTable extends DropsWrites {}

    @HotpartTest(load = "things.yaml", tableNames = "Things")
    static class ForgetsTheName extends DropsWrites {}

    @HotpartTest(tableNames = "Things=things")
    static class NamesATableWithoutATemplate extends DropsWrites {}

    @HotpartTest(load = "absent.yaml")
    static class LoadsNothing extends DropsWrites {}

    static class ForgetsTest extends DropsWrites {
        @HotpartTest
        void neverRuns() {}
    }
}
