package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.b;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.Items.value;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.toolkit.World.allPages;
import static dev.hotpart.toolkit.World.itemsOf;
import static dev.hotpart.toolkit.World.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.model.Mode;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.ScriptedFault;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class ShardsTest {
    private static final Shards THREE = Shards.of(3);
    private static final QueryRequest POLL = QueryRequest.builder()
            .tableName(TABLE)
            .keyConditionExpression("pk = :pk")
            .expressionAttributeValues(item(":pk", "POLL"))
            .limit(7)
            .build();

    /** The values are from the Python in docs/toolkit.md. */
    @ParameterizedTest
    @CsvSource({"ada, 100, 81", "bob, 100, 12", "zoë, 10, 4", "order-1001, 7, 3", "x, 1, 0"})
    void theSuffixNeverChanges(String id, int count, int suffix) {
        assertThat(Shards.of(count).keyFor("POLL#7", id)).isEqualTo("POLL#7#" + suffix);
    }

    @Test
    void mergesInOrderAndResumesUnderEveryHazard() {
        World.underEveryHazard(table(), world -> {
            List<Map<String, AttributeValue>> votes = numbered(20, i -> vote("voter" + (100 + i)));
            world.fill(votes);
            Pages pages = world.pages();
            assertThat(itemsOf(allPages(cursor -> pages.queryShards(POLL, ":pk", THREE, cursor))))
                    .isEqualTo(votes);
            assertThat(world.stored(vote("voter107"))).isNotEmpty();
        });
    }

    @Test
    void mergesAsDynamoDbSorts() {
        assertMergedInOrder("S", List.of(value("Z"), value("a"), value("é"), value("\uFB01"), value("\uD83D\uDE00")));
        assertMergedInOrder("N", List.of(n("-10"), n("-2"), n("0"), n("0.5"), n("9"), n("10"), n("1000")));
        assertMergedInOrder("B", List.of(b(0), b(0, 0), b(127), b(128), b(255)));
    }

    @ParameterizedTest
    @CsvSource({"true, 1000", "false, 1000", "true, 0.5"})
    void anIndexWithTiesAndAFilterLosesAndRepeatsNothing(boolean forward, double cap) {
        try (World world = new World(table("id").gsi("ByStatus", "state/day:N,hour:N", "ALL"))) {
            world.fill(numbered(
                    90,
                    i -> item(
                            "id",
                            "o" + i,
                            "state",
                            THREE.keyFor("OPEN", "o" + i),
                            "day",
                            i % 3,
                            "hour",
                            i % 2,
                            "rush",
                            i % 5 < 2)));
            QueryRequest request = POLL.copy(query -> query.indexName("ByStatus")
                    .keyConditionExpression("#s = :pk AND #d > :d")
                    .filterExpression("rush = :rush")
                    .expressionAttributeNames(Map.of("#s", "state", "#d", "day"))
                    .expressionAttributeValues(item(":pk", "OPEN", ":d", 0, ":rush", true))
                    .scanIndexForward(forward));
            Pages pages = world.pages().withMaxReadUnits(cap);
            List<Map<String, AttributeValue>> items =
                    itemsOf(allPages(cursor -> pages.queryShards(request, ":pk", THREE, cursor)));

            assertThat(text(items, "id"))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 90)
                            .filter(i -> i % 3 > 0 && i % 5 < 2)
                            .mapToObj(i -> "o" + i)
                            .toList());
            assertThat(items.stream()
                            .map(item -> item.get("day").n() + item.get("hour").n())
                            .toList())
                    .isSortedAccordingTo(
                            forward ? Comparator.<String>naturalOrder() : Comparator.<String>reverseOrder());
        }
    }

    @Test
    void anItemWrittenBehindTheCursorStaysOffLaterPages() {
        try (World world = new World(table())) {
            world.fill(numbered(9, i -> key("POLL#0", "m" + i)));
            String cursor = world.pages().queryShards(POLL, ":pk", THREE, null).cursor();
            world.fill(List.of(key("POLL#1", "a"), key("POLL#1", "z")));
            assertThat(text(
                            world.pages()
                                    .queryShards(POLL, ":pk", THREE, cursor)
                                    .items(),
                            "sk"))
                    .containsExactly("m7", "m8", "z");
        }
    }

    @Test
    void readsTheShardsAtTheSameTime() {
        try (World world = new World(table())) {
            Phaser together = new Phaser(3);
            DynamoDbClient client = world.clientThatAfterEachReply((request, status) -> {
                if (request instanceof QueryRequest) {
                    assertThatCode(() -> together.awaitAdvanceInterruptibly(together.arrive(), 30, TimeUnit.SECONDS))
                            .doesNotThrowAnyException();
                }
            });
            assertThat(Pages.of(client, World.SECRET).queryShards(POLL, ":pk", THREE, null))
                    .isEqualTo(new Page(List.of(), null, 1.5));
        }
    }

    @Test
    void aShardThatFailsFailsThePage() {
        try (World world = new World(table())) {
            world.hotpart.script(
                    ScriptedFault.throttle().key(item("pk", "POLL#1")).always());
            assertThatThrownBy(() -> world.pages().queryShards(POLL, ":pk", THREE, null))
                    .isInstanceOf(ProvisionedThroughputExceededException.class);
        }
    }

    @Test
    void theCursorOfAHundredShardsFitsInAUrl() {
        try (World world = new World(table())) {
            Shards shards = Shards.of(100);
            world.fill(numbered(
                            800,
                            i -> UUID.nameUUIDFromBytes(("" + i).getBytes(UTF_8))
                                    .toString())
                    .stream()
                    .map(id -> key(shards.keyFor("POLL", id), id))
                    .toList());
            assertThat(world.pages()
                            .queryShards(POLL.copy(query -> query.limit(700)), ":pk", shards, null)
                            .cursor())
                    .hasSizeLessThan(4_000);
        }
    }

    @Test
    void aHundredShardsEndTheThrottlingOfFiveThousandWritesASecond() {
        assertThat(throttledShare(id -> "POLL")).isBetween(0.7, 0.8);
        assertThat(throttledShare(id -> Shards.of(100).keyFor("POLL", id))).isZero();
    }

    /** Five seconds, which is long past the one second of burst that a partition has. */
    private static double throttledShare(UnaryOperator<String> keyFor) {
        try (World world = new World(Hotpart.builder().mode(Mode.PRODUCTION).seed(1), table().provisioned(1, 10_000))) {
            DynamoDbClient once = world.hotpart
                    .connect(DynamoDbClient.builder()
                            .overrideConfiguration(
                                    override -> override.retryStrategy(retries -> retries.maxAttempts(1))))
                    .build();
            int throttled = 0;
            for (int tick = 0; tick < 1_000; tick++) {
                int first = tick * 25;
                List<WriteRequest> votes = numbered(
                        25,
                        i -> WriteRequest.builder()
                                .putRequest(put -> put.item(key(keyFor.apply("v" + (first + i)), "v" + (first + i))))
                                .build());
                throttled += once.batchWriteItem(batch -> batch.requestItems(Map.of(TABLE, votes)))
                        .unprocessedItems()
                        .getOrDefault(TABLE, List.of())
                        .size();
                world.hotpart.advanceClock(Duration.ofMillis(5));
            }
            return throttled / 25_000.0;
        }
    }

    private static void assertMergedInOrder(String type, List<AttributeValue> sorted) {
        try (World world = new World(table("pk/sk:" + type))) {
            world.fill(numbered(sorted.size(), i -> item("pk", "POLL#" + i % 3, "sk", sorted.get(i))));
            assertThat(itemsOf(allPages(cursor ->
                            world.pages().queryShards(POLL.copy(query -> query.limit(2)), ":pk", THREE, cursor))))
                    .extracting(item -> item.get("sk"))
                    .isEqualTo(sorted);
        }
    }

    private static Map<String, AttributeValue> vote(String voter) {
        return key(THREE.keyFor("POLL", voter), voter);
    }
}
