package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.testkit.TableSpec;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The command under a heap that real requests can outgrow. */
class SmallHeapIT {
    @TempDir
    Path folder;

    @Test
    void tablesWithAbsurdThroughputWorkAndOpenAgain() throws IOException {
        for (int start = 0; start < 2; start++) {
            try (Launched server = new Launched(folder, List.of("-Xmx96m"), "serve", "--port", "0", "--data", "data")) {
                for (String name : List.of("First", "Second")) {
                    if (start == 0) {
                        TableSpec table = table().named(name).provisioned(100_000_000, 100_000_000);
                        IntStream.range(0, 20).forEach(i -> table.gsi("Index" + i, "sk", "KEYS_ONLY"));
                        server.client().createTable(table.request());
                    }
                    Map<String, AttributeValue> item = key("a", "start " + start);
                    server.client().putItem(put -> put.tableName(name).item(item));

                    assertThat(server.client()
                                    .scan(scan -> scan.tableName(name))
                                    .count())
                            .isEqualTo(start + 1);
                }
            }
        }
    }

    @Test
    void aServerThatRunsOutOfMemorySaysSoAndExits() throws IOException {
        try (Launched server = new Launched(folder, List.of("-Xms8m", "-Xmn4m", "-Xmx24m"), "serve", "--port", "0")) {
            // No share of the heap covers scripted faults.
            HttpRequest fault = HttpRequest.newBuilder(server.endpoint().resolve("/_hotpart/faults"))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(
                            "{\"error\":\"InternalServerError\",\"key\":{\"pk\":{\"S\":\"" + "x".repeat(400_000)
                                    + "\"}}}"))
                    .build();
            HttpClient http = HttpClient.newHttpClient();

            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            http.send(fault, HttpResponse.BodyHandlers.discarding());
                        }
                    })
                    .isInstanceOf(IOException.class);

            assertRanOutOfMemory(server);
        }
    }

    @Test
    void soDoesOneThatRunsOutOnAnotherThreadAsItStarts() throws IOException {
        try (Launched server = new Launched(folder, List.of("-XX:MaxDirectMemorySize=1k"), "serve", "--port", "0")) {
            assertRanOutOfMemory(server);
        }
    }

    private static void assertRanOutOfMemory(Launched server) {
        assertThat(server.status()).isEqualTo(3);
        assertThat(server.errors()).contains("Java ran out of memory, so Hotpart is stopping");
    }
}
