package dev.hotpart.core.production;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.testkit.TableSpec.throughput;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.testkit.TableSpec;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitsTest extends ProductionTest {
    @Test
    void outgrowingThePartitionsDoublesThemAndNothingMergesThem() {
        start(Model.DEFAULT, table().provisioned(1, 3_200));
        assertThat(partitions()).isEqualTo(4);
        for (long writes : List.of(6_000L, 10L)) {
            client.updateTable(update -> update.tableName(TABLE).provisionedThroughput(throughput(1, writes)));
            advance(Setting.UPDATE_TABLE_TIME);
            assertThat(partitions()).isEqualTo(8);
        }
    }

    @Test
    void aFullPartitionSplits() {
        start(Model.DEFAULT.with(Setting.PARTITION_SIZE, 100_000), table().provisioned(1, 500));
        IntStream.range(0, 9).forEach(i -> things.put(sized("p" + i, "s", 10_000)));
        assertThat(partitions()).isEqualTo(1);
        things.put(sized("last", "s", 10_000));
        assertThat(partitions()).isEqualTo(2);
    }

    @Test
    void onlyAnLsiLimitsACollectionsSize() {
        start(Model.DEFAULT.with(Setting.PARTITION_SIZE, 100_000), table().lsi("ByL", "pk/l", "KEYS_ONLY"));
        IntStream.range(0, 10).forEach(i -> things.put(sized("a", "" + i, 10_000)));
        assertFails(
                () -> things.put(key("a", "more")),
                "ItemCollectionSizeLimitExceededException",
                "Collection size exceeded");
        things.put(sized("b", "0", 10_000));
        things.delete(key("a", "0"));
        things.put(key("a", "more"));
    }

    @ParameterizedTest
    @CsvSource({"scattered,false,true", "scattered,true,false", "rising,false,false", "same,false,false"})
    void heatSplitsABusyKeyOnlyWhereACutDividesItsTraffic(String sortKeys, boolean hasLsi, boolean helped) {
        TableSpec table = table().provisioned(1, 100);
        start(SMALL_PARTITIONS, hasLsi ? table.lsi("ByL", "pk/l", "KEYS_ONLY") : table);
        Random random = new Random(1);
        AtomicInteger rising = new AtomicInteger(1_000_000);
        IntFunction<Map<String, String>> item = i -> Map.of(
                "pk",
                "busy",
                "sk",
                ""
                        + switch (sortKeys) {
                            case "scattered" -> random.nextInt(1_000);
                            case "rising" -> rising.incrementAndGet();
                            default -> 0;
                        });
        assertThat(EvenLoad.ofPuts(instance, 14, 9 * 60, item).throttledShare()).isCloseTo(4.0 / 14, within(0.01));
        EvenLoad.ofPuts(instance, 14, 3 * 60, item);
        assertThat(EvenLoad.ofPuts(instance, 14, 60, item).throttledShare())
                .isCloseTo(helped ? 0 : 4.0 / 14, within(0.02));
    }
}
