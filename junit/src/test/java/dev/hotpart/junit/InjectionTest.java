package dev.hotpart.junit;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.ScriptedFault;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsAsyncClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** The extension as a user meets it when all is well. */
@HotpartTest(load = {"things.yaml", "src/test/resources/Things.csv"})
class InjectionTest {
    private final DynamoDbClient dynamo;

    InjectionTest(DynamoDbClient dynamo) {
        this.dynamo = dynamo;
    }

    @BeforeEach
    void addOne(DynamoDbClient same) {
        same.putItem(
                put -> put.tableName(TABLE).item(key("set", "up")).conditionExpression("attribute_not_exists(pk)"));
    }

    @RepeatedTest(2)
    void eachTestHasItsOwnTables(Hotpart hotpart) {
        assertThat(dynamo).isEqualTo(hotpart.client());
        assertThat(text(dynamo.scan(scan -> scan.tableName(TABLE)).items(), "pk"))
                .containsExactlyInAnyOrder("loaded", "set");
    }

    @Test
    void everyKindOfClientReachesThem(
            DynamoDbAsyncClient async,
            DynamoDbEnhancedClient enhanced,
            DynamoDbEnhancedAsyncClient enhancedAsync,
            DynamoDbStreamsClient streams,
            DynamoDbStreamsAsyncClient streamsAsync) {
        assertThat(async.listTables().join().tableNames()).containsExactly(TABLE);
        assertThat(enhanced.table(TABLE, Samples.SCHEMA).scan().items()).hasSize(2);
        assertThat(enhancedAsync
                        .table(TABLE, Samples.SCHEMA)
                        .getItem(software.amazon.awssdk.enhanced.dynamodb.Key.builder()
                                .partitionValue("set")
                                .sortValue("up")
                                .build())
                        .join())
                .isNotNull();
        assertThat(streams.listStreams().streams())
                .hasSize(1)
                .isEqualTo(streamsAsync.listStreams().join().streams());
    }

    @ParameterizedTest
    @ValueSource(strings = "urn:mine")
    void soDoesTheEndpoint(URI mine, @HotpartEndpoint URI endpoint) {
        assertThat(mine).hasScheme("urn");
        try (DynamoDbClient overHttp = Samples.clientAt(endpoint)) {
            assertThat(overHttp.scan(scan -> scan.tableName(TABLE)).count()).isEqualTo(2);
        }
    }

    @Test
    @HotpartTest(load = "service.yaml", parameters = "Stage=ci", tableNames = "Orders=Things")
    void tablesAreNamedAsTheFunctionWouldBeTold(Hotpart hotpart) {
        assertThat(dynamo.listTables().tableNames()).containsExactlyInAnyOrder(hotpart.tableName("Orders"), "audit-ci");
        String arn = dynamo.describeTable(table -> table.tableName("audit-ci"))
                .table()
                .tableArn();
        assertThat(hotpart.environment("Api"))
                .isEqualTo(hotpart.environment())
                .isEqualTo(Map.of("ORDERS", TABLE, "AUDIT_ARN", arn));
        assertThatThrownBy(() -> hotpart.tableName("Order")).hasMessageEndingWith("Did you mean 'Orders'?");
    }

    @Test
    @HotpartTest(manualClock = true, now = "2025-01-01T02:00:00+02:00", endpointProperty = Samples.PROPERTY)
    void theApplicationsClocksFollowTheInstances(Hotpart hotpart) {
        List<Clock> clocks = List.of(hotpart.clock(), HotpartClock.ofRunningTest());
        hotpart.advanceClock(Duration.ofHours(1));
        assertThat(clocks).extracting(Clock::instant).containsOnly(Instant.parse("2025-01-01T01:00:00Z"));
    }

    @Test
    @HotpartTest(now = "2001-02-03")
    void aRealClockCanStartAtADate(Hotpart hotpart) {
        assertThat(hotpart.now()).isBetween("2001-02-03T00:00:00Z", "2001-02-04T00:00:00Z");
    }

    @Test
    @HotpartTest(spareTestCalls = true)
    void aFaultWaitsForTheApplication(Hotpart hotpart) {
        hotpart.script(ScriptedFault.error("AccessDeniedException"));
        Shop.get(hotpart.client());
        hotpart.direct(() -> Shop.get(dynamo));
        dynamo.getItem(Shop.GET);
        assertThatThrownBy(() -> Shop.get(dynamo)).hasMessageContaining("scripted");
    }

    @Test
    void byDefaultAFaultStrikesTheTestToo(Hotpart hotpart) {
        hotpart.script(ScriptedFault.error("AccessDeniedException"));
        assertThatThrownBy(() -> hotpart.client().getItem(Shop.GET)).hasMessageContaining("scripted");
    }

    @Test
    void sourcesNameTheTestAndTheFile(Hotpart hotpart) {
        hotpart.reset();
        Shop.get(dynamo);
        assertThat(hotpart.report().patterns().get(0).sources()).singleElement().satisfies(source -> {
            assertThat(source.test()).isEqualTo("InjectionTest > sourcesNameTheTestAndTheFile(Hotpart)");
            assertThat(source.file()).isEqualTo("src/test/java/dev/hotpart/junit/Shop.java");
        });
    }

    @Nested
    @HotpartTest(manualClock = true, seed = 5)
    class WithSettings {
        @Test
        @HotpartTest(inject = Hazard.PARTIAL_BATCHES, seed = 7, failOn = HotpartTest.FailOn.NEVER)
        void theNearestThatIsSetWins(Hotpart hotpart) {
            Instant start = hotpart.now();
            assertThat(Samples.writeTwoAndForget(dynamo).unprocessedItems().get(TABLE))
                    .hasSize(1);
            hotpart.advanceClock(Duration.ofHours(1));
            assertThat(hotpart.now()).isEqualTo(start.plusSeconds(3_600));
            assertThat(hotpart.seed()).isEqualTo(7);
        }

        @Test
        @HotpartTest(mode = Mode.PRODUCTION)
        void tablesTakeTimeInProduction() {
            dynamo.createTable(table().named("Slow").request());
            assertThat(dynamo.describeTable(table -> table.tableName("Slow"))
                            .table()
                            .tableStatus())
                    .isEqualTo(TableStatus.CREATING);
        }
    }
}
