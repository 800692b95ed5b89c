package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.addGsi;
import static dev.hotpart.testkit.TableSpec.table;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.cli.CrashWriters.Plain;
import dev.hotpart.cli.CrashWriters.Transacting;
import dev.hotpart.cli.CrashWriters.Writer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;

/** Kills a server in the middle of its work. {@code -Dhotpart.crashes=1000} makes the long run. */
class CrashIT {
    private static final int CRASHES = Integer.getInteger("hotpart.crashes", 3);

    @TempDir
    Path folder;

    private final List<Writer> writers = IntStream.range(0, 8)
            .<Writer>mapToObj(i -> i % 2 == 0 ? new Plain(i) : new Transacting(i))
            .toList();

    /** Kept from round to round, so that a round takes no longer for those before it. */
    private final StreamReplica replica = new StreamReplica();

    @Test
    void losesNothingAcknowledgedAndTearsNothing() throws Exception {
        Random random = new Random(1);
        for (int crashes = 0; crashes <= CRASHES; crashes++) {
            try (Launched server = Launched.serve(folder, "--data", "data")) {
                if (crashes == 0) {
                    server.client()
                            .createTable(
                                    table()
                                            .gsi("ByColour", "colour/step:N", "ALL")
                                            .lsi("ByStep", "pk/step:N", "ALL")
                                            .stream(StreamViewType.NEW_AND_OLD_IMAGES)
                                            .request());
                }
                check(server);
                if (crashes < CRASHES) {
                    writeUntilKilled(server, 20 + random.nextInt(100));
                    assertThat(server.errors().contains("was not closed cleanly"))
                            .isEqualTo(crashes > 0);
                } else {
                    assertThat(new StreamReplica().catchUp(server))
                            .containsExactlyInAnyOrderElementsOf(scan(server.client(), null));
                }
                if (crashes > 0 && crashes % 50 == 0) {
                    System.out.println(crashes + " crashes by " + Instant.now());
                }
            }
        }

        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        System.out.println(CRASHES + " crashes, "
                + writers.stream().mapToInt(writer -> writer.acknowledged).sum() + " acknowledged writes");
    }

    @Test
    void finishesTheBackfillAndTheDeletionThatItHadBegun() throws IOException {
        try (Launched server =
                Launched.serve(folder, "--data", "data", "--clock", "manual", "-delayTransientStatuses")) {
            DynamoDbClient client = server.client();
            client.createTable(table().request());
            client.createTable(table().named("Doomed").request());
            advanceAnHour(server);
            client.putItem(put -> put.tableName(TABLE).item(key("a", "b", "colour", "red")));
            assertThat(client.updateTable(addGsi("ByColour", "colour", "ALL"))
                            .tableDescription()
                            .globalSecondaryIndexes()
                            .get(0)
                            .indexStatus())
                    .isEqualTo(IndexStatus.CREATING);
            client.deleteTable(delete -> delete.tableName("Doomed"));
            assertThat(client.listTables().tableNames()).contains("Doomed");
            server.kill();
        }

        try (Launched server = Launched.serve(folder, "--data", "data", "--clock", "manual")) {
            advanceAnHour(server);

            assertThat(server.client().listTables().tableNames()).containsExactly(TABLE);
            assertThat(scan(server.client(), "ByColour")).containsExactly(key("a", "b", "colour", "red"));
        }
    }

    private void writeUntilKilled(Launched server, int writes) throws InterruptedException {
        CountDownLatch enough = new CountDownLatch(writes);
        List<CompletableFuture<Void>> running = writers.stream()
                .map(writer -> CompletableFuture.runAsync(
                        () -> {
                            while (true) {
                                writer.advance(server.client());
                                enough.countDown();
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();

        assertThat(enough.await(2, MINUTES)).isTrue();
        assertThat(running).noneMatch(CompletableFuture::isDone);
        server.kill();
        running.forEach(writer -> assertThatThrownBy(writer::join).hasCauseInstanceOf(SdkClientException.class));
    }

    private void check(Launched server) {
        List<Map<String, AttributeValue>> items = scan(server.client(), null);
        Map<String, AttributeValue> counter = server.client()
                .getItem(get -> get.tableName(TABLE).key(Transacting.COUNTER))
                .item();
        for (Writer writer : writers) {
            Set<Map<String, AttributeValue>> own = items.stream()
                    .filter(item -> item.get("pk").s().equals(writer.partition))
                    .collect(toSet());
            // The step that was under way may have been applied or not, but not in part.
            assertThat(own).isIn(writer.itemsAfter(writer.acknowledged), writer.itemsAfter(writer.acknowledged + 1));
            if (writer instanceof Transacting) {
                assertThat(own)
                        .isEqualTo(writer.itemsAfter(Integer.parseInt(
                                counter.getOrDefault(writer.partition, n("0")).n())));
            }
        }
        List<Map<String, AttributeValue>> indexed =
                items.stream().filter(item -> item.containsKey("step")).toList();
        assertThat(scan(server.client(), "ByColour")).containsExactlyInAnyOrderElementsOf(indexed);
        assertThat(scan(server.client(), "ByStep")).containsExactlyInAnyOrderElementsOf(indexed);
        assertThat(replica.catchUp(server)).containsExactlyInAnyOrderElementsOf(items);
    }

    private static List<Map<String, AttributeValue>> scan(DynamoDbClient client, String index) {
        return client.scanPaginator(scan -> scan.tableName(TABLE).indexName(index)).items().stream()
                .toList();
    }

    private static void advanceAnHour(Launched server) {
        HttpRequest advance = HttpRequest.newBuilder(server.endpoint().resolve("/_hotpart/clock"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"advanceMillis\":3600000}"))
                .build();
        assertThat(HttpClient.newHttpClient()
                        .sendAsync(advance, HttpResponse.BodyHandlers.discarding())
                        .join()
                        .statusCode())
                .isEqualTo(200);
    }
}
