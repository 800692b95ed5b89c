package dev.hotpart.cli;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** A limit on the size of the server's files stands in for a full disk, since it needs no privileges. */
class FullDiskIT {
    private static final String PRLIMIT = "/usr/bin/prlimit";

    @TempDir
    Path folder;

    @Test
    void failsWritesClearlyKeepsReadingAndRecovers() throws IOException {
        assumeTrue(Files.isExecutable(Path.of(PRLIMIT)), "Needs Linux's prlimit");
        try (Launched server = Launched.serve(folder, "--data", "data")) {
            DynamoDbClient client = server.client();
            client.createTable(table().request());
            limitFiles(server, "250000");
            put(client, "a");
            put(client, "b");

            // The first leaves half a record in the log.
            assertFails(() -> put(client, "c"), "InternalServerError", "cannot write to its disk");
            assertFails(() -> put(client, "d"), "InternalServerError", "writes resume once the disk has room");
            assertFails(
                    () -> client.createTable(table().named("Other").request()), "InternalServerError", "cannot write");
            assertThat(keys(client)).containsExactly("a", "b");

            limitFiles(server, "unlimited");
            put(client, "e");
            server.kill();
        }

        try (Launched server = Launched.serve(folder, "--data", "data")) {
            assertThat(keys(server.client())).containsExactly("a", "b", "e");
            assertThat(server.client().listTables().tableNames()).containsExactly(TABLE);
        }
    }

    private static void limitFiles(Launched server, String bytes) {
        Launched.run(PRLIMIT, "--pid", Long.toString(server.pid()), "--fsize=" + bytes + ":");
    }

    private static void put(DynamoDbClient client, String sortKey) {
        client.putItem(put -> put.tableName(TABLE).item(sized("p", sortKey, 100_000)));
    }

    private static List<String> keys(DynamoDbClient client) {
        return text(client.scan(scan -> scan.tableName(TABLE)).items(), "sk");
    }
}
