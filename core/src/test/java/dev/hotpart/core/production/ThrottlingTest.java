package dev.hotpart.core.production;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.BatchStatementRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingException;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingReason;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class ThrottlingTest extends ProductionTest {
    private static final String KILOBYTE = "x".repeat(1_000);

    @Test
    void oneKeyIsHeldToAThousandWritesASecondWhateverTheTableHas() {
        start(Model.DEFAULT, table().provisioned(1, 10_000));
        EvenLoad hot = EvenLoad.ofPuts(instance, 2_000, 60, i -> Map.of("pk", "hot", "sk", "s", "pad", KILOBYTE));
        assertThat(hot.throttledShare()).isBetween(0.48, 0.50);
        assertThat(hot.reasons()).containsExactly("TableWriteKeyRangeThroughputExceeded");
        assertThat(EvenLoad.ofPuts(instance, 2_000, 60, i -> Map.of("pk", "p" + i % 5_000, "sk", "s", "pad", KILOBYTE))
                        .throttled())
                .isZero();
    }

    @Test
    void burstLastsUntilFiveMinutesOfCapacityIsSpent() {
        start(Model.DEFAULT, table().provisioned(1, 100));
        assertThat(spreadWrites(400, 100).throttled()).isZero();
        EvenLoad after = spreadWrites(400, 10);
        assertThat(after.throttled()).isCloseTo(3_000, within(2));
        assertThat(after.reasons()).containsExactly("TableWriteProvisionedThroughputExceeded");
    }

    @Test
    void onePartitionMayDrawTheWholeTablesRate() {
        start(Model.DEFAULT.with(Setting.TABLE_BURST, 1_000), table().provisioned(30_000, 200));
        assertThat(partitions()).isEqualTo(11);
        assertThat(EvenLoad.ofPuts(instance, 200, 10, i -> Map.of("pk", "hot", "sk", "s"))
                        .throttled())
                .isZero();
    }

    @Test
    void readsAndWritesAreThrottledApart() {
        start(SMALL_PARTITIONS, table().provisioned(300, 100));
        things.put(sized("a", "1", 200 * 1_024));
        assertFails(
                () -> things.put(key("a", "2")),
                "ProvisionedThroughputExceededException",
                "for the table was exceeded");
        things.get(key("a", "1"));
        assertThat(catchThrowableOfType(ProvisionedThroughputExceededException.class, () -> things.get(key("a", "1")))
                        .throttlingReasons())
                .containsExactly(ThrottlingReason.builder()
                        .reason("TableReadKeyRangeThroughputExceeded")
                        .resource(things.describe().tableArn())
                        .build());
        instance.advance(Duration.ofSeconds(1));
        assertThat(things.get(key("a", "2"))).isEmpty();
    }

    @Test
    void anOnDemandTableSaysThatItIsScaling() {
        start(SMALL_PARTITIONS, table());
        things.put(sized("a", "1", 20 * 1_024));
        ThrottlingException refusal = catchThrowableOfType(ThrottlingException.class, () -> things.put(key("a", "1")));
        assertThat(refusal).hasMessageContaining("check if you have a hot key");
        assertThat(refusal.throttlingReasons())
                .extracting(ThrottlingReason::reason)
                .containsExactly("TableWriteKeyRangeThroughputExceeded");
    }

    @Test
    void aBatchIsLeftPartlyUnprocessedAndThrowsOnlyIfNothingIsDone() {
        start(SMALL_PARTITIONS, table().provisioned(1, 100));
        List<WriteRequest> writes = IntStream.range(0, 25)
                .mapToObj(i -> Things.putRequest(key("a", "" + i)))
                .toList();
        BatchWriteItemResponse reply = things.write(writes);
        assertThat(reply.unprocessedItems().get(TABLE)).isEqualTo(writes.subList(10, 25));
        assertThat(reply.consumedCapacity().get(0).capacityUnits()).isEqualTo(10);
        assertFails(() -> things.write(writes), "ProvisionedThroughputExceededException", "was exceeded");
    }

    @ParameterizedTest
    @CsvSource({"true,ProvisionedThroughputExceeded", "false,ThrottlingError"})
    void transactionsAndPartiQlNameTheMemberThatWasThrottled(boolean provisioned, String code) {
        start(SMALL_PARTITIONS, provisioned ? table().provisioned(1, 1_000) : table());
        things.put(sized("hot", "1", 20 * 1_024));
        assertFails(
                () -> things.transact(Things.putAction(key("cold", "1")), Things.putAction(key("hot", "2"))),
                "TransactionCanceledException",
                "[None, " + code + "]");
        String insert = "INSERT INTO Things VALUE {'pk': 'hot', 'sk': '2'}";
        assertThat(client.batchExecuteStatement(batch -> batch.statements(BatchStatementRequest.builder()
                                .statement(insert)
                                .build()))
                        .responses()
                        .get(0)
                        .error()
                        .codeAsString())
                .isEqualTo(code);
        assertThatThrownBy(() -> things.execute(insert))
                .isInstanceOf(provisioned ? ProvisionedThroughputExceededException.class : ThrottlingException.class);
        assertThat(things.get(key("cold", "1"))).isEmpty();
    }

    @Test
    void instantModeThrottlesNothingAndNotesWhatProductionWould() {
        instance = new EngineFixture(EngineFixture.settings().model(SMALL_PARTITIONS));
        instance.create(table());
        assertThat(EvenLoad.ofPuts(instance, 1_000, 1, i -> Map.of("pk", "hot", "sk", "s"))
                        .throttled())
                .isZero();
        new Things(instance.client())
                .write(IntStream.range(0, 3)
                        .mapToObj(i -> Things.putRequest(key("hot", "" + i)))
                        .toList());
        assertThat(instance.lastCall().accesses().get(2).throttles())
                .extracting(Throttle::reason)
                .containsExactly("TableWriteKeyRangeThroughputExceeded");
    }
}
