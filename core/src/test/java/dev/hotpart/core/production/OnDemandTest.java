package dev.hotpart.core.production;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OnDemandTest extends ProductionTest {
    private static final String HUNDRED_UNITS = "x".repeat(100 * 1_024 - 50);

    @Test
    void aNewTableTakesFourThousandWritesASecondAndTwiceItsPeakHalfAnHourLater() {
        start(Model.DEFAULT.with(Setting.PARTITION_WRITE_UNITS, 1e6), table());
        assertThat(unitsASecond(4_000, 10).throttled()).isZero();
        EvenLoad beyond = unitsASecond(7_000, 60);
        assertThat(beyond.throttledShare()).isCloseTo(3.0 / 7, within(0.02));
        assertThat(beyond.reasons()).containsExactly("TableWriteKeyRangeThroughputExceeded");
        instance.advance(Duration.ofMinutes(31));
        assertThat(things.describe().warmThroughput().writeUnitsPerSecond()).isBetween(7_000L, 8_100L);
        assertThat(unitsASecond(7_000, 5).throttled()).isZero();
    }

    @Test
    void warmThroughputIsReadyAtOnce() {
        start(Model.DEFAULT, table().with(table -> table.warmThroughput(warm -> warm.writeUnitsPerSecond(20_000L))));
        assertThat(partitions()).isEqualTo(20);
        assertThat(unitsASecond(7_000, 5).throttled()).isZero();
    }

    @Test
    void aMaximumCapsTheTableUntilItIsCleared() {
        start(
                Model.DEFAULT.with(Setting.MAXIMUM_THROUGHPUT_BURST, 1_000),
                table().with(table -> table.onDemandThroughput(most -> most.maxWriteRequestUnits(10L))));
        assertThat(spreadWrites(20, 10).reasons()).containsExactly("TableWriteMaxOnDemandThroughputExceeded");
        assertFails(
                () -> IntStream.range(0, 5).forEach(i -> things.put(key("a", "1"))),
                "ThrottlingException",
                "maximum OnDemandThroughput");
        client.updateTable(
                update -> update.tableName(TABLE).onDemandThroughput(most -> most.maxWriteRequestUnits(-1L)));
        advance(Setting.UPDATE_TABLE_TIME);
        assertThat(spreadWrites(20, 10).throttled()).isZero();
    }

    @Test
    void theAccountsQuotaIsTheLastCeiling() {
        start(
                Model.DEFAULT.with(Setting.TABLE_QUOTA_UNITS, 12_000).with(Setting.PARTITION_WRITE_UNITS, 1e6),
                table().with(table -> table.warmThroughput(warm -> warm.writeUnitsPerSecond(12_000L))));
        assertThat(unitsASecond(20_000, 3).reasons()).containsExactly("TableWriteAccountLimitExceeded");
        assertFails(
                () -> IntStream.range(0, 5).forEach(i -> things.put(sized("a", "1", 400_000))),
                "RequestLimitExceeded",
                "limit for your account");
    }

    private EvenLoad unitsASecond(int units, int seconds) {
        return EvenLoad.ofPuts(
                instance, units / 100, seconds, i -> Map.of("pk", "p" + i % 200, "sk", "s", "pad", HUNDRED_UNITS));
    }
}
