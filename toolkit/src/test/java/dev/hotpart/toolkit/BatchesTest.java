package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.toolkit.World.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.ScriptedFault;
import dev.hotpart.embedded.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class BatchesTest {
    @AutoClose
    private final World world = new World(table());

    private final List<Map<String, AttributeValue>> items = numbered(60, i -> key("p" + i, "s"));

    @Test
    void finishesUnderEveryHazard() {
        World.underEveryHazard(table(), hazardous -> {
            List<Map<String, AttributeValue>> many = numbered(110, i -> key("p" + i, "s"));
            Batches batches = hazardous.batches();
            batches.put(many);
            batches.delete(many.subList(0, 30));
            assertThat(batches.get(KeysAndAttributes.builder()
                            .keys(many)
                            .consistentRead(true)
                            .build()))
                    .isEqualTo(many.subList(30, 110));
        });
    }

    @Test
    void theLastWriteToAKeyWinsHoweverItsNumberIsSpelled() {
        try (World numbers = new World(table("id:N"))) {
            numbers.batches()
                    .write(List.of(
                            put(item("id", n("10"), "v", "old")),
                            put(item("id", 2)),
                            put(item("id", n("1.0E1"), "v", "new")),
                            WriteRequest.builder()
                                    .deleteRequest(delete -> delete.key(item("id", n("2.00"))))
                                    .build()));
            assertThat(numbers.batches().get(List.of(item("id", 2), item("id", n("10.0")), item("id", 10))))
                    .containsExactly(item("id", 10, "v", "new"));
        }
    }

    @Test
    void keepsTheOrderOfKeysThatAProjectionLeavesOut() {
        world.fill(numbered(60, i -> key("p" + i, "s", "size", i, "other", true)));
        assertThat(world.batches()
                        .get(KeysAndAttributes.builder()
                                .keys(items)
                                .projectionExpression("#s , sk")
                                .expressionAttributeNames(Map.of("#s", "size"))
                                .build()))
                .isEqualTo(numbered(60, i -> item("size", i, "sk", "s")));
    }

    @Test
    void makesNoCallForNothingAndAsksForTheKeysOnce() {
        Batches batches = world.batches();
        world.hotpart
                .measure(() -> {
                    batches.put(List.of());
                    assertThat(batches.get(List.of())).isEmpty();
                })
                .assertCallsAtMost(0);
        Usage usage = world.hotpart.measure(() -> {
            batches.put(items);
            batches.delete(items);
        });
        assertThat(usage.calls("BatchWriteItem")).isEqualTo(6);
        assertThat(usage.calls("DescribeTable")).isEqualTo(1);
    }

    @Test
    void sendsNothingIfAnItemLacksItsKey() {
        assertThatThrownBy(() -> world.batches().put(List.of(key("a", "b"), item("pk", "c"))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'sk'");
        assertThat(world.everything()).isEmpty();
    }

    @Test
    void aRefusalHandsBackExactlyWhatWasNotWritten() {
        try (World partial = new World(Hotpart.builder().inject(Set.of(Hazard.PARTIAL_BATCHES)), table())) {
            partial.hotpart.script(ScriptedFault.error("AccessDeniedException")
                    .on("BatchWriteItem")
                    .nth(4));
            UnfinishedWritesException failure = catchThrowableOfType(
                    UnfinishedWritesException.class, () -> partial.batches().put(items));

            assertThat(failure.writes()).hasSize(11);
            assertThat(failure.inDoubt()).isEmpty();
            assertThat(Stream.concat(
                            partial.everything().stream(),
                            failure.writes().stream()
                                    .map(write -> write.putRequest().item())))
                    .containsExactlyInAnyOrderElementsOf(items);
            partial.batches().write(failure.writes());
            assertThat(partial.everything()).hasSize(60);
        }
    }

    @Test
    void writesWhoseRepliesWereLostAreInDoubt() {
        world.hotpart.script(
                ScriptedFault.lostReply().on("BatchWriteItem").nth(2).always());
        UnfinishedWritesException failure = catchThrowableOfType(
                UnfinishedWritesException.class, () -> world.batches().put(items));
        assertThat(failure.writes())
                .isEqualTo(items.subList(25, 60).stream().map(BatchesTest::put).toList());
        assertThat(failure.inDoubt()).isEqualTo(failure.writes().subList(0, 25));
    }

    @Test
    void aFailedReadHandsBackWhatItHasAndWhatItLacks() {
        List<Map<String, AttributeValue>> many = numbered(130, i -> key("p" + i, "s"));
        world.fill(many);
        world.hotpart.script(ScriptedFault.throttle().on("BatchGetItem").nth(2).always());
        List<Integer> pauses = new ArrayList<>();
        Batches batches = world.batches().withRetries(3, attempt -> {
            pauses.add(attempt);
            return Duration.ZERO;
        });
        UnfinishedReadsException failure =
                catchThrowableOfType(UnfinishedReadsException.class, () -> batches.get(many));
        assertThat(failure.items()).isEqualTo(many.subList(0, 100));
        assertThat(failure.keys()).isEqualTo(many.subList(100, 130));
        assertThat(failure).hasCauseInstanceOf(ProvisionedThroughputExceededException.class);
        assertThat(pauses).containsExactly(2, 3);
    }

    @Test
    void anInterruptStopsABatchAndLosesNothing() {
        world.hotpart.script(
                ScriptedFault.throttle().on("BatchWriteItem").nth(2).always());
        Batches batches = world.batches().withRetries(5, attempt -> {
            Thread.currentThread().interrupt();
            return Duration.ofDays(1);
        });
        assertThat(catchThrowableOfType(UnfinishedWritesException.class, () -> batches.put(items))
                        .writes())
                .hasSize(35);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void outlastsATableThatIsShortOfCapacity() {
        try (World small = new World(Hotpart.builder().mode(Mode.PRODUCTION).seed(1), table().provisioned(100, 5))) {
            DynamoDbClient client = small.hotpart
                    .connect(DynamoDbClient.builder()
                            .overrideConfiguration(
                                    override -> override.retryStrategy(retries -> retries.maxAttempts(1))))
                    .build();
            Instant start = small.hotpart.now();
            Batches.of(client, TABLE)
                    .withRetries(10, attempt -> {
                        small.hotpart.advanceClock(Duration.ofSeconds(1));
                        return Duration.ZERO;
                    })
                    .put(numbered(200, i -> sized("p" + i, "s", 10_000)));
            assertThat(small.everything()).hasSize(200);
            assertThat(small.hotpart.now()).isAfter(start.plusSeconds(60));
        }
    }

    private static WriteRequest put(Map<String, AttributeValue> item) {
        return WriteRequest.builder().putRequest(put -> put.item(item)).build();
    }
}
