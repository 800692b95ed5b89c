package dev.hotpart.runtime.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotpart.core.table.Index;
import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public files, which are kept outside the project. */
class SamplesTest {
    private static final Path SAMPLES = Path.of("../../shared/samples");

    @TempDir
    Path folder;

    private Scratch scratch;

    @BeforeEach
    void start() {
        assumeTrue(Files.isDirectory(SAMPLES), "There is no folder shared/samples beside the checkout.");
        scratch = new Scratch(folder);
    }

    /** Each table as its name, key, indexes and number of items. */
    private String tables() {
        return scratch.dynamoDb.engine().catalog().tables("").values().stream()
                .map(table -> table.name()
                        + table.key().names()
                        + table.indexes().stream().map(Index::name).toList()
                        + scratch.scan(table.name()).size())
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cfn-foreach-tables.yaml             | Leaderboard[id][]0 Name[id][]0 Points[id][]0 Score[id][]0
            cfn-global-table-provisioned.yml    | myTableName[Album, Artist][myGSI, myGSI2]0
            create-table-warm-throughput.json   | mytable[PK, SK][]0
            sam-simple-table.yaml               | WeatherData[id][]0
            serverless.yml                      | serverless-rest-api-with-dynamodb-dev[id][]0
            workbench-device-state-log-2.json   | DeviceStateLog[DeviceID, Date][]11
            workbench-game-player-profiles.json | game-player-profiles[PK, SK][]14
            """)
    void definitionsLoad(String file, String expected) {
        scratch.load(SAMPLES.resolve(file));
        assertThat(scratch.badRows).isEmpty();
        assertThat(tables()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "batch-write-product-catalog.json,ProductCatalog,Id,Number,8",
        "export-lines-users.jsonl,Users,userId,String,2"
    })
    void itemsLoad(String file, String table, String key, String type, int count) {
        String template =
                "Resources: {%s: {Type: 'AWS::Serverless::SimpleTable', Properties: {PrimaryKey: {Name: %s, Type: %s}}}}"
                        .formatted(table, key, type);
        assertThat(scratch.load(scratch.file("t.yaml", template), SAMPLES.resolve(file))
                        .scan(table))
                .hasSize(count);
    }

    @Test
    void theDeviceLogCostsWhatItsAuthorsPublished() {
        Node reply = scratch.load(SAMPLES.resolve("workbench-device-state-log-2.json"))
                .endpoint
                .call(
                        "Query",
                        Output.of("TableName", "DeviceStateLog")
                                .put("KeyConditionExpression", "DeviceID = :d")
                                .put("FilterExpression", "#s = :s")
                                .put("ExpressionAttributeNames", Map.of("#s", "State"))
                                .put(
                                        "ExpressionAttributeValues",
                                        Map.of(":d", Map.of("S", "d#12345"), ":s", Map.of("S", "WARNING1")))
                                .put("ReturnConsumedCapacity", "TOTAL"));
        assertThat(List.of(reply.get("Count").count(), reply.get("ScannedCount").count()))
                .containsExactly(3L, 4L);
        assertThat(Endpoint.consumed(reply)).hasValue(1.5);
    }
}
