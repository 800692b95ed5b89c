package dev.hotpart.embedded;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;

class InProcessClientsTest {
    @AutoClose
    private final Hotpart hotpart = Hotpart.builder().manualClock().build();

    private final DynamoDbClient dynamo = hotpart.client();

    @BeforeEach
    void createTable() {
        dynamo.createTable(table().gsi("ByG", "g", "ALL").request());
    }

    @Test
    void anAsyncClientSharesTheTablesAndNamesItsCaller() {
        try (DynamoDbAsyncClient async =
                hotpart.connect(DynamoDbAsyncClient.builder()).build()) {
            Usage usage = hotpart.measure(() -> async.putItem(
                            put -> put.tableName(TABLE).item(sized("a", "b", 300_000)))
                    .join());
            assertThat(usage.toString()).contains("(InProcessClientsTest.java:");
            assertThat(async.getItem(get -> get.tableName(TABLE).key(key("a", "b")))
                            .join()
                            .item())
                    .isEqualTo(get("a").item())
                    .hasSize(3);
            assertThatThrownBy(() -> async.describeTable(table -> table.tableName("Absent"))
                            .join())
                    .hasCauseInstanceOf(ResourceNotFoundException.class);
        }
    }

    @Test
    void theRegionAndTheKeyCanBeChanged() {
        try (Hotpart isolating = Hotpart.builder().isolate(true).build();
                DynamoDbClient other = isolating
                        .connect(DynamoDbClient.builder())
                        .region(Region.EU_WEST_2)
                        .credentialsProvider(
                                StaticCredentialsProvider.create(AwsBasicCredentials.create("other", "secret")))
                        .build()) {
            assertThat(other.createTable(table().request()).tableDescription().tableArn())
                    .contains(":eu-west-2:");
            assertThat(isolating.client().listTables().tableNames()).isEmpty();
        }
    }

    @Test
    void aFaultStrikesOnlyTheCallsItNames() {
        hotpart.script(ScriptedFault.error("AccessDeniedException")
                .on("GetItem")
                .table(TABLE)
                .key(item("pk", "a"))
                .nth(2)
                .times(2));
        put("a");
        get("a");
        get("b");
        assertFails(() -> get("a"), "AccessDeniedException", "scripted");
        assertFails(() -> get("a"), "AccessDeniedException", "scripted");
        assertThat(get("a").hasItem()).isTrue();
    }

    @Test
    void refusesAFaultThatCouldNeverStrike() {
        assertThatThrownBy(() -> hotpart.script(ScriptedFault.throttle().on("Put")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'Put'");
        assertThatThrownBy(() -> hotpart.script(ScriptedFault.error("Oops")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("InternalServerError");
    }

    @Test
    void retriesAreTheSdksUnlessTheCallerChoosesOthers() {
        hotpart.script(ScriptedFault.throttle().always());
        assertThat(catchThrowableOfType(DynamoDbException.class, () -> put("a")).numAttempts())
                .isGreaterThan(2);
        try (DynamoDbClient twice = hotpart.connect(DynamoDbClient.builder())
                .overrideConfiguration(override -> override.retryStrategy(retries -> retries.maxAttempts(2)))
                .build()) {
            assertThat(catchThrowableOfType(DynamoDbException.class, () -> twice.scan(scan -> scan.tableName(TABLE)))
                            .numAttempts())
                    .isEqualTo(2);
        }
    }

    @Test
    void aDelayTripsTheSdksTimeouts() {
        hotpart.script(ScriptedFault.delay(Duration.ofMinutes(5)).always());
        ScanRequest scan = ScanRequest.builder()
                .tableName(TABLE)
                .overrideConfiguration(override -> override.apiCallTimeout(Duration.ofMillis(50)))
                .build();
        assertThatThrownBy(() -> dynamo.scan(scan)).isInstanceOf(ApiCallTimeoutException.class);
        try (DynamoDbAsyncClient async =
                hotpart.connect(DynamoDbAsyncClient.builder()).build()) {
            assertThatThrownBy(() -> async.scan(scan).join()).hasCauseInstanceOf(ApiCallTimeoutException.class);
        }
    }

    @Test
    void measuresOneBlockWithItsIndexesAndWithoutInjectedFailures() {
        put("before");
        hotpart.script(ScriptedFault.lostReply());
        Usage usage = hotpart.measure(() -> {
            put("a");
            get("a");
        });
        put("after");
        assertThat(List.of(usage.calls(), usage.calls("GetItem"), usage.readUnits(), usage.writeUnits()))
                .isEqualTo(List.of(2, 1, 0.5, 2.0));
        usage.assertCallsAtMost(2)
                .assertReadUnitsAtMost(0.5)
                .assertWriteUnitsAtMost(2)
                .assertNoScan();
        assertThatThrownBy(() -> usage.assertWriteUnitsAtMost(1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "at most 1 write units, but found 2", "PutItem Things", "InProcessClientsTest.put(");
        assertThatThrownBy(() -> usage.assertReadUnitsAtMost(0)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> usage.assertCallsAtMost(1)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> usage.calls("scan")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aSelectWithoutAKeyIsAScan() {
        assertThatThrownBy(
                        hotpart.measure(() ->
                                dynamo.executeStatement(request -> request.statement("SELECT * FROM Things.ByG")))
                                ::assertNoScan)
                .hasMessageContaining("ExecuteStatement Things/ByG");
    }

    @Test
    void anInstanceRunsWithoutTheSdk() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !entry.contains("awssdk")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader bare = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> bare.loadClass(DynamoDbClient.class.getName()))
                    .isInstanceOf(ClassNotFoundException.class);
            ((Runnable) bare.loadClass(Lifetime.class.getName())
                            .getConstructor()
                            .newInstance())
                    .run();
        }
    }

    public static final class Lifetime implements Runnable {
        @Override
        public void run() {
            Hotpart.builder().build().close();
        }
    }

    private void put(String pk) {
        dynamo.putItem(PutItemRequest.builder()
                .tableName(TABLE)
                .item(key(pk, "b", "g", "x"))
                .build());
    }

    private GetItemResponse get(String pk) {
        return dynamo.getItem(request -> request.tableName(TABLE).key(key(pk, "b")));
    }
}
