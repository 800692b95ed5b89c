package dev.hotpart.embedded;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.model.Mode;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.InvalidFileException;
import dev.hotpart.insight.report.AccessPattern;
import dev.hotpart.testkit.Things;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class HotpartTest {
    @TempDir
    Path folder;

    @Test
    void itsEndpointServesTheSameTablesUntilItIsClosed() {
        URI endpoint;
        try (Hotpart hotpart = Hotpart.builder().build();
                DynamoDbClient overHttp = DynamoDbClient.builder()
                        .endpointOverride(hotpart.endpoint())
                        .region(Region.EU_WEST_1)
                        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("any", "any")))
                        .build()) {
            endpoint = hotpart.endpoint();
            hotpart.client().createTable(table().request());

            assertThat(overHttp.listTables().tableNames()).containsExactly(TABLE);
            assertThat(hotpart.measure(() -> new Things(overHttp).put(key("a", "1")))
                            .writeUnits())
                    .isEqualTo(1);
        }

        assertThatThrownBy(() -> new Socket(endpoint.getHost(), endpoint.getPort()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void aBadFileThrowsTheSupportedExceptionWhichEarlierCatchClausesStillMatch() throws IOException {
        Path file = Files.writeString(folder.resolve("hotpart.yaml"), "# Ours\nrule: {}");

        assertThatThrownBy(() -> Hotpart.builder().config(file))
                .isInstanceOf(BadFile.class)
                .isInstanceOfSatisfying(InvalidFileException.class, problem -> {
                    assertThat(problem.file()).isEqualTo(file);
                    assertThat(problem.line()).isEqualTo(2);
                });
        assertThatThrownBy(() ->
                        Hotpart.builder().load(folder.resolve("absent.yaml")).build())
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("no such file");
    }

    @Test
    void measureAndTheReportAgreeOnACallThatWasThrottledAndRetried() {
        try (Hotpart hotpart =
                Hotpart.builder().mode(Mode.PRODUCTION).manualClock().build()) {
            hotpart.client().createTable(table().provisioned(1, 1).request());
            hotpart.advanceClock(Duration.ofMinutes(1));
            Things things = new Things(hotpart.client());

            Usage usage = hotpart.measure(() -> {
                things.put(sized("a", "1", 400_000));
                assertFails(() -> things.put(key("a", "2")), "ProvisionedThroughputExceededException", "");
            });

            assertThat(hotpart.report().run().calls()).isGreaterThan(4);
            assertThat(hotpart.report().patterns())
                    .extracting(AccessPattern::calls)
                    .containsExactly(2L);
            assertThat(usage.calls()).isEqualTo(2);
        }
    }
}
