package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.testkit.ShardIterators;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsRequest;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** A server refuses a damaged folder, and a salvage makes one that it opens. One that opened would serve for ever. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedFolderTest {
    private static final int ITEMS = 1_000;
    private static final List<Map<String, AttributeValue>> WRITTEN =
            IntStream.range(0, ITEMS).mapToObj(DamagedFolderTest::item).toList();

    @TempDir
    static Path originals;

    @TempDir
    Path temporary;

    private Path damaged;

    @BeforeAll
    static void writeFolders() throws IOException {
        try (InstanceFixture fixture = SampleFolder.open(originals.resolve("stopped"))) {
            DynamoDbClient client = fixture.client();
            client.createTable(table().gsi("ByColour", "colour", "ALL").lsi("ByEnd", "pk/until:N", "KEYS_ONLY").stream(
                            StreamViewType.NEW_IMAGE)
                    .request());
            client.updateTimeToLive(update -> update.tableName(TABLE)
                    .timeToLiveSpecification(ttl -> ttl.enabled(true).attributeName("until")));
            WRITTEN.forEach(item -> client.putItem(put -> put.tableName(TABLE).item(item)));
            SampleFolder.copy(originals.resolve("stopped"), originals.resolve("crashed"));
        }
    }

    @Test
    void aCleanStopAndThenACutManifest() throws IOException {
        Path manifest = copyOf("stopped", "MANIFEST");
        cut(manifest, Files.size(manifest) - 20);

        String report = refusedAndSalvaged("its MANIFEST is cut short");

        assertThat(report).contains("No loss was found.", "Things: 1000 items. No loss of items was found.");
        assertSalvaged(ITEMS, fixture -> assertThat(streamed(fixture)).containsExactly(WRITTEN));
    }

    @Test
    void aCrashAndThenAFlippedBitInTheLog() throws IOException {
        Path log = copyOf("crashed", ".log");
        flip(log, offsetOf(log, "sort100"));

        String report = refusedAndSalvaged(".log is unreadable at byte");

        assertThat(report)
                .contains(
                        "changes to rows are missing",
                        "Things: 999 items. Items may be missing",
                        "Records kept: 899. Records before a gap, left out: 100.");
        assertSalvaged(ITEMS - 1, fixture -> {
            fixture.client().putItem(put -> put.tableName(TABLE).item(item(100)));
            assertThat(streamed(fixture)).containsExactlyInAnyOrder(WRITTEN.subList(101, ITEMS), List.of(item(100)));
        });
    }

    @Test
    void aCrashAndThenADeletedLog() throws IOException {
        Files.delete(copyOf("crashed", ".log"));

        String report = refusedAndSalvaged("rocksdb/*.log, is missing");

        assertThat(report).contains("that had been saved by", "No table.", "table definitions");
        try (InstanceFixture fixture = SampleFolder.open(temporary.resolve("new"))) {
            assertThat(fixture.client().listTables().tableNames()).isEmpty();
        }
    }

    @Test
    void aCrashAndThenALogCutInHalf() throws IOException {
        Path log = copyOf("crashed", ".log");
        cut(log, offsetOf(log, "sort500"));

        String report = refusedAndSalvaged(".log is cut short");

        assertThat(report).contains("Things: 500 items. Items may be missing", "Records kept: 500.");
        assertSalvaged(
                500,
                fixture -> assertThat(streamed(fixture)).containsExactlyInAnyOrder(WRITTEN.subList(0, 500), List.of()));
    }

    @Test
    void restoresTheItemsOfADamagedBlockFromTheirCopies() throws IOException {
        Path table = copyOf("stopped", ".sst");
        flip(table, (int) Files.size(table) / 10);

        String report = refusedAndSalvaged("checksum mismatch");

        assertThat(report).containsPattern("Items restored from its indexes or its stream: [1-9]");
        assertSalvaged(ITEMS, fixture -> {});
    }

    @Test
    void restoresItemsFromAnIndexAloneOrAStreamAloneAndCountsThoseItCannot() throws IOException {
        Map<String, String> expected = Map.of(
                "ALL", "Things: 300 items", "NEW_IMAGE", "Things: 300 items", "KEYS_ONLY", "an index has their keys");
        for (String copy : expected.keySet()) {
            try (InstanceFixture fixture = SampleFolder.open(originals.resolve(copy))) {
                DynamoDbClient client = fixture.client();
                client.createTable((copy.equals("NEW_IMAGE")
                                ? table().stream(StreamViewType.NEW_IMAGE)
                                : table().gsi("ByColour", "colour", copy))
                        .request());
                WRITTEN.subList(0, 300)
                        .forEach(item ->
                                client.putItem(put -> put.tableName(TABLE).item(item)));
            }
            Path table = copyOf(copy, ".sst");
            flip(table, (int) Files.size(table) / 4);

            assertThat(Executed.of("salvage", damaged, temporary.resolve("new" + copy))
                            .out())
                    .contains("are unreadable", expected.get(copy));
        }
    }

    @Test
    void keepsItemsWhoseDefinitionWasLost() throws IOException {
        Path folder = originals.resolve("undefined");
        try (InstanceFixture fixture = SampleFolder.open(temporary.resolve("running"))) {
            fixture.client()
                    .createTable(table().gsi("ByColour", "colour", "ALL").request());
            WRITTEN.subList(0, 5)
                    .forEach(item ->
                            fixture.client().putItem(put -> put.tableName(TABLE).item(item)));
            SampleFolder.copy(temporary.resolve("running"), folder);
        }
        Path log = copyOf("undefined", ".log");
        flip(log, offsetOf(log, TABLE));

        String report = refusedAndSalvaged("is unreadable");

        assertThat(report).contains("salvaged-64: 5 items", "Its key (pk, sk)", "Key space 65");
        try (InstanceFixture fixture = SampleFolder.open(temporary.resolve("new"))) {
            DynamoDbClient client = fixture.client();
            assertThat(client.getItem(get -> get.tableName("salvaged-64").key(key("p3", "sort3")))
                            .item())
                    .isEqualTo(item(3));
            client.createTable(table().request());
            assertThat(scan(client, null)).isEmpty();
        }
    }

    @Test
    void keepsBothTablesOfANameWhenTheDeletionOfTheFirstWasLost() throws IOException {
        Path running = temporary.resolve("running");
        long deletionStart;
        long deletionEnd;
        try (InstanceFixture fixture = SampleFolder.open(running)) {
            DynamoDbClient client = fixture.client();
            client.createTable(table().request());
            client.putItem(put -> put.tableName(TABLE).item(item(1)));
            deletionStart = Files.size(fileOf(running, ".log"));
            client.deleteTable(delete -> delete.tableName(TABLE));
            deletionEnd = Files.size(fileOf(running, ".log"));
            client.createTable(table().request());
            client.putItem(put -> put.tableName(TABLE).item(item(2)));
            SampleFolder.copy(running, originals.resolve("twice"));
        }
        Path log = copyOf("twice", ".log");
        byte[] bytes = Files.readAllBytes(log);
        Arrays.fill(bytes, (int) deletionStart, (int) deletionEnd, (byte) 0);
        Files.write(log, bytes);

        assertThat(refusedAndSalvaged("is unreadable")).contains("salvaged-64: 1 item.", "It was called Things");
        try (InstanceFixture fixture = SampleFolder.open(temporary.resolve("new"))) {
            assertThat(fixture.client().listTables().tableNames()).containsExactlyInAnyOrder(TABLE, "salvaged-64");
            assertThat(scan(fixture.client(), null)).containsExactly(item(2));
        }
    }

    private static Map<String, AttributeValue> item(int number) {
        long until = EngineFixture.START.plus(Duration.ofHours(1)).getEpochSecond();
        return key("p" + number % 50, "sort" + number, "colour", "c" + number % 7, "until", until);
    }

    /** Returns what the salvage printed. */
    private String refusedAndSalvaged(String cause) throws IOException {
        Map<Path, Bytes> before = contents();

        Executed server = Executed.of("serve", "--port", "0", "--data", damaged);
        Executed salvage = Executed.of("salvage", damaged, temporary.resolve("new"));

        assertThat(server.status()).isEqualTo(2);
        assertThat(server.err()).contains(cause, "hotpart salvage " + damaged + " NEW");
        assertThat(salvage.status()).as(salvage.err()).isZero();
        assertThat(contents()).isEqualTo(before);
        return salvage.out();
    }

    private void assertSalvaged(int count, Consumer<InstanceFixture> more) {
        try (InstanceFixture fixture = SampleFolder.open(temporary.resolve("new"))) {
            DynamoDbClient client = fixture.client();
            List<Map<String, AttributeValue>> items = scan(client, null);
            TableDescription table =
                    client.describeTable(describe -> describe.tableName(TABLE)).table();
            assertThat(items).hasSize(count).allMatch(Set.copyOf(WRITTEN)::contains);
            assertThat(scan(client, "ByColour")).hasSize(count).allMatch(Set.copyOf(items)::contains);
            assertThat(scan(client, "ByEnd")).hasSize(count);
            assertThat(List.of(
                            table.itemCount(),
                            table.globalSecondaryIndexes().get(0).itemCount()))
                    .containsOnly((long) count);
            more.accept(fixture);
            fixture.advance(Duration.ofHours(2));
            assertThat(scan(client, null)).isEmpty();
        }
    }

    /** The new images in each stream. */
    private static List<List<Map<String, AttributeValue>>> streamed(InstanceFixture fixture) {
        try (DynamoDbStreamsClient streams = fixture.streams()) {
            return streams.listStreams().streams().stream()
                    .map(stream -> newImages(streams, stream.streamArn()))
                    .toList();
        }
    }

    private static List<Map<String, AttributeValue>> newImages(DynamoDbStreamsClient streams, String arn) {
        String next = ShardIterators.atOldestRecord(streams, arn);
        List<Map<String, AttributeValue>> images = new ArrayList<>();
        while (next != null) {
            GetRecordsResponse page = streams.getRecords(
                    GetRecordsRequest.builder().shardIterator(next).build());
            page.records().forEach(record -> images.add(record.dynamodb().newImage()));
            next = page.records().isEmpty() ? null : page.nextShardIterator();
        }
        return images;
    }

    private static List<Map<String, AttributeValue>> scan(DynamoDbClient client, String index) {
        return client.scanPaginator(scan -> scan.tableName(TABLE).indexName(index)).items().stream()
                .toList();
    }

    /** Copies a folder, and returns the file of it that is to be damaged. */
    private Path copyOf(String original, String kind) throws IOException {
        damaged = temporary.resolve(original);
        SampleFolder.copy(originals.resolve(original), damaged);
        return fileOf(damaged, kind);
    }

    private static Path fileOf(Path folder, String kind) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("rocksdb"))) {
            return files.filter(file -> file.getFileName().toString().contains(kind))
                    .findAny()
                    .orElseThrow();
        }
    }

    private Map<Path, Bytes> contents() throws IOException {
        Map<Path, Bytes> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(damaged)) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isDirectory(path) ? Bytes.EMPTY : Bytes.wrap(Files.readAllBytes(path)));
            }
        }
        return contents;
    }

    private static int offsetOf(Path file, String text) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1).indexOf(text);
    }

    private static void flip(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 1;
        Files.write(file, bytes);
    }

    private static void cut(Path file, long length) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) length));
    }
}
