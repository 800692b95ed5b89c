package dev.hotpart.server.control;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.insight.report.Finding;
import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.SandboxOptions;
import dev.hotpart.testkit.Things;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

class SandboxesTest {
    private final Served served =
            Served.with(table().gsi("ByColour", "colour", "ALL").stream(StreamViewType.KEYS_ONLY));
    private final Things server = served.asKey("any");

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void itStartsAsACopyAndThenNeitherSideSeesTheOthersChanges() {
        server.put(key("kept", "1", "colour", "red"));
        server.put(key("deleted", "1", "colour", "red"));
        Things one = served.in(served.open(""));
        Things other = served.in(served.open(""));

        one.put(key("own", "1", "colour", "red"));
        one.delete(key("deleted", "1"));
        server.put(key("later", "1", "colour", "red"));
        server.delete(key("kept", "1"));

        assertThat(text(one.all("ByColour"), "pk")).containsExactlyInAnyOrder("kept", "own");
        assertThat(text(other.all(null), "pk")).containsExactlyInAnyOrder("kept", "deleted");
        assertThat(text(server.all(null), "pk")).containsExactlyInAnyOrder("deleted", "later");
        assertThat(one.describe().itemCount()).isEqualTo(2);
    }

    @Test
    void tablesComeAndGoOnOneSideOnly() {
        server.put(key("a", "1"));
        Things one = served.in(served.open(""));
        Things other = served.in(served.open(""));

        one.client().deleteTable(delete -> delete.tableName(TABLE));
        one.client().createTable(table().named("Own").request());
        server.client().deleteTable(delete -> delete.tableName(TABLE));

        assertThat(one.client().listTables().tableNames()).containsExactly("Own");
        assertThat(other.all(null)).containsExactly(key("a", "1"));
        assertThat(server.client().listTables().tableNames()).isEmpty();
    }

    @Test
    void itsStreamGoesOnFromTheServers() {
        server.put(key("before", "1"));
        String sandbox = served.open("");
        served.in(sandbox).put(key("inside", "1"));
        server.put(key("outside", "1"));

        DynamoDbStreamsClient streams =
                served.connect(DynamoDbStreamsClient.builder(), "any", "x-hotpart-sandbox", sandbox);
        String arn = server.describe().latestStreamArn();
        String shard = streams.describeStream(describe -> describe.streamArn(arn))
                .streamDescription()
                .shards()
                .get(0)
                .shardId();
        String iterator = streams.getShardIterator(
                        get -> get.streamArn(arn).shardId(shard).shardIteratorType("TRIM_HORIZON"))
                .shardIterator();
        assertThat(streams.getRecords(get -> get.shardIterator(iterator)).records())
                .extracting(change -> change.dynamodb().keys().get("pk").s())
                .containsExactly("before", "inside");
    }

    @Test
    void itsClockFaultsAndHazardsAreItsOwn() {
        server.expireBy("ttl", true);
        String past = served.open("'now': '2001-01-01T01:00:00+01:00'");
        String present = served.open("");
        served.in(past)
                .put(key("a", "1", "ttl", Instant.parse("2001-01-01T01:00:00Z").getEpochSecond()));
        served.ask("POST", "sandboxes/" + present + "/faults", "{'error': 'AccessDeniedException'}");
        served.ask("POST", "sandboxes/" + present + "/hazards", "{'inject': ['short-pages']}");

        served.advance(past, Duration.ofMinutes(59));
        assertThat(served.in(past).all(null)).hasSize(1);
        served.advance(past, Duration.ofMinutes(2));
        assertThat(served.in(past).all(null)).isEmpty();

        assertThat(server.all(null)).isEmpty();
        assertFails(() -> served.in(present).all(null), "AccessDeniedException", "scripted");
        assertThat(served.ask("GET", "sandboxes/" + present + "/clock", "").text())
                .isEqualTo(served.ask("GET", "clock", "").text());
        assertThat(served.ask("GET", "hazards", "").json().get("inject")).isEmpty();
    }

    @Test
    void anInnerOneTakesItsParentsItemsTimeAndOptionsAndEndsWithIt() {
        String file = served.open("'inject': ['throttles'], 'seed': 11, 'now': '2030-01-01'");
        served.asTest(file).put(key("fixture", "1"));
        String test = served.open("'parent': '" + file + "', 'name': 'inner'");

        assertThat(served.in(test).all(null)).containsExactly(key("fixture", "1"));
        assertThat(served.ask("GET", "sandboxes/" + test, "").text())
                .contains("\"inject\":[\"throttles\"]", "\"seed\":11", "2030-01-01T00:00:00Z");

        served.end(file);
        assertFails(() -> served.in(test).all(null), "HotpartSandboxException", "\"inner\" has ended");
        assertThat(served.end(test).status()).isEqualTo(404);
    }

    @Test
    void aKeySeesItsNewestSandboxAndThenWhatItSawBefore() {
        Things worker = served.asKey("worker1");
        String file = served.open("'accessKey': 'worker1'");
        worker.put(key("file", "1"));
        String test = served.open("'accessKey': 'worker1'");
        worker.put(key("test", "1"));

        assertThat(worker.all(null)).hasSize(2);
        assertThat(served.asKey("worker2").all(null)).isEmpty();
        assertThat(served.asKey("worker1", "x-hotpart-sandbox", file).all(null)).hasSize(1);
        served.end(test);
        assertThat(worker.all(null)).hasSize(1);
        served.end(file);
        assertThat(worker.all(null)).isEmpty();
    }

    @Test
    void whereEachKeyHasItsOwnTablesASandboxHasTheLoadedOnes(@TempDir Path folder) throws IOException {
        try (Served isolated = new Served(Instance.builder().isolate(true).load(templateIn(folder), null))) {
            String sandbox = isolated.open("");
            isolated.in(sandbox).put(item("pk", "a"));
            assertThat(isolated.in(sandbox).all(null)).hasSize(1);
            assertThat(isolated.asKey("any").all(null)).isEmpty();
        }
    }

    @Test
    void oneThatIsIdleEndsUnlessAnInnerOneIsInUse() {
        String left = served.open("'name': 'left'");
        String file = served.open("");
        String test = served.open("'parent': '" + file + "'");
        served.realTime.advance(Duration.ofMinutes(10).toMillis());
        served.in(test).all(null);
        served.realTime.advance(Duration.ofMinutes(10).toMillis());

        assertFails(() -> served.in(left).all(null), "HotpartSandboxException", "idle for too long");
        assertThat(served.ask("GET", "sandboxes", "").json().get("sandboxes")).hasSize(2);
    }

    @Test
    void oneWhoseProcessHasDiedEndsAndItsErrorsStillCount() throws IOException {
        server.expireBy("ttl", true);
        Process worker = new ProcessBuilder("cat").start();
        String sandbox = served.open("'pid': " + worker.pid());
        served.in(sandbox).put(key("a", "1", "ttl", 1_800_000_000_000L));
        served.realTime.advance(Duration.ofMinutes(20).toMillis());
        assertThat(served.in(sandbox).all(null)).hasSize(1);

        worker.destroyForcibly().onExit().join();
        served.realTime.advance(1_000);
        assertThat(served.ask("GET", "sandboxes", "").json().get("sandboxes")).isEmpty();
        assertThat(served.report().findings()).extracting(Finding::rule).contains("ttl-never-expires");
    }

    @Test
    void theirDepthAndNumberAreLimited() {
        IntStream.range(0, 16).forEach(depth -> served.open("'accessKey': 'leaky'"));
        assertThat(served.ask("POST", "sandboxes", "{'accessKey': 'leaky'}").message())
                .contains("16 deep");

        SandboxOptions usual =
                new SandboxOptions(null, null, null, null, null, null, null, null, null, null, null, null);
        assertThatThrownBy(() -> IntStream.range(16, 1_001)
                        .forEach(count -> served.instance.sandboxes().open(usual)))
                .hasMessageContaining("can be open at once");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'mode': 'fast'}                      | 400 | instant, production
            {'inject': ['short-page']}            | 400 | Did you mean 'short-pages'
            {'now': '2025-01-01T10:00:00'}        | 400 | such as 2025-01-01T00:00:00Z
            {'now': '1969-12-31'}                 | 400 | from 1970
            {'strike': {'hazard': 'throttles'}}   | 400 | the 'call'
            {'strike': {'hazard': 'all', 'call': 1}} | 400 | one 'hazard'
            {'nmae': 'x'}                         | 400 | nmae
            {'parent': 'nobody'}                  | 404 | no sandbox with the id 'nobody'
            """)
    void aMistakeIsNamedAndOpensNothing(String body, int status, String message) {
        Served.Reply reply = served.ask("POST", "sandboxes", body);
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.message()).contains(message);
        assertThat(served.instance.sandboxes().all()).isEmpty();
    }

    @Test
    void aMeasurementCountsOnlyItsSandboxsCallsWhileItLasts() {
        String sandbox = served.open("");
        String route = "sandboxes/" + sandbox + "/measurements";
        String id = served.ask("POST", route, "").json().get("id").asString();
        served.at(sandbox, "src/a.ts:3").put(key("a", "1", "colour", "red"));
        served.in(sandbox).all(null);
        server.put(key("b", "1"));

        assertThat(served.ask("DELETE", route + "/" + id, "").text())
                .contains(
                        "\"calls\":2",
                        "\"writeUnits\":2.0",
                        "{\"PutItem\":1,\"Scan\":1}",
                        "at src/a.ts:3",
                        "\"scans\":true");
        assertThat(served.ask("DELETE", route + "/" + id, "").status()).isEqualTo(404);
    }

    @Test
    void onlyTheTokenLoadsFiles(@TempDir Path folder) throws IOException {
        String files = "'files': ['" + templateIn(folder) + "'], 'tableNames': {'Things': 'chosen'}";
        assertThat(served.ask("POST", "load", "{" + files + ", 'token': 'guess'}")
                        .status())
                .isEqualTo(403);
        assertThat(served.ask("POST", "load", "{'files': ['absent.yaml'], 'token': 'secret'}")
                        .message())
                .contains("absent.yaml");

        assertThat(served.ask("POST", "load", "{" + files + ", 'token': 'secret'}")
                        .status())
                .isEqualTo(200);
        assertThat(served.ask("GET", "environment", "")
                        .json()
                        .at("/variables/TABLE")
                        .asString())
                .isEqualTo("chosen");
        assertThat(server.client().listTables().tableNames()).contains("chosen");
    }

    private static Path templateIn(Path folder) throws IOException {
        return Files.writeString(folder.resolve("template.yaml"), """
                Resources:
                  Things:
                    Type: AWS::Serverless::SimpleTable
                    Properties: {PrimaryKey: {Name: pk, Type: String}}
                  Handler:
                    Type: AWS::Serverless::Function
                    Properties: {Environment: {Variables: {TABLE: !Ref Things}}}
                """);
    }
}
