package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.insight.report.Finding;
import java.time.Duration;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyRulesTest extends AdvisorTest {
    @Test
    void oneKeyWithAQuarterOfTheLoadIsHot() {
        start(table());
        repeat(500, i -> things.put(key(i % 4 == 0 ? "star" : "user" + i % 40, "" + i)));
        Finding finding = assertFinds(
                "hot-key",
                WARNING,
                null,
                "pk = star took 25%",
                "500 calls to 31 keys",
                "throttles at 4,000 calls a second",
                "shards");
        assertThat(finding.keys()).containsExactly("pk = star");
    }

    @Test
    void callsThatMissASparseIndexAreNoEvidenceOnIt() {
        start(table().gsi("ByTeam", "team", "KEYS_ONLY"));
        repeat(
                500,
                i -> things.put(
                        i < 100
                                ? key("user" + i, "1", "team", i % 2 == 0 ? "big" : "team" + i)
                                : key("user" + i, "1")));
        assertQuiet("hot-key");
    }

    @Test
    void aKeyOfAnIndexCanBeHot() {
        start(table().gsi("ByTeam", "team", "KEYS_ONLY"));
        repeat(500, i -> things.put(key("user" + i, "1", "team", i % 2 == 0 ? "big" : "team" + i)));
        assertFinds("hot-key", WARNING, "ByTeam", "team = big took 50%");
    }

    @ParameterizedTest(name = "{0} calls, one in {1} to one key, the rest to {2}")
    @CsvSource({"499, 4, 40", "500, 6, 40", "500, 2, 10"})
    void loadThatIsEvenOrSlightOrOnFewFixturesIsNotHot(int calls, int oneIn, int keys) {
        start(table());
        repeat(calls, i -> things.get(key(i % oneIn == 0 ? "star" : "user" + i % keys, "1")));
        assertQuiet("hot-key");
    }

    @Test
    void aKeyAboveAPartitionsLimitIsHotOnceThatLastsTenSeconds() {
        start(table());
        IntConsumer busySecond = second -> {
            repeat(11, i -> things.put(sized("star", "1", 100 * 1_024)));
            pass(Duration.ofSeconds(1));
        };
        repeat(9, busySecond);
        assertQuiet("hot-key");
        repeat(1, busySecond);
        assertFinds("hot-key", WARNING, null, "1,100 write units a second for 10 seconds", "2 or more shards");
    }

    @Test
    void fiveHundredItemsUnderAFewValuesAreLowCardinality() {
        start(table().gsi("ByStage", "stage", "KEYS_ONLY"));
        load(499, i -> key("order" + i, "1", "stage", i % 2 == 0 ? "open" : "shut"));
        assertThat(findings("low-cardinality-key"))
                .extracting(Finding::status)
                .containsExactly(Finding.Status.ADVISORY);
        things.put(key("last", "1", "stage", "open"));
        assertThat(assertFinds("low-cardinality-key", WARNING, "ByStage", "500 items share 2 values of 'stage'"))
                .extracting(Finding::count, Finding::status)
                .containsExactly(500L, Finding.Status.ENFORCED);
    }

    @Test
    void shardsManyValuesAndRewritesAreNotLowCardinality() {
        start(table().gsi("Sharded", "a", "KEYS_ONLY")
                .gsi("Varied", "b", "KEYS_ONLY")
                .gsi("Small", "c", "KEYS_ONLY"));
        load(500, i -> key("order" + i, "1", "a", "OPEN#" + i % 8, "b", "town" + (char) ('a' + i % 11)));
        load(500, i -> key("fixture" + i % 25, "1", "c", "same"));
        assertQuiet("low-cardinality-key");
    }

    @Test
    void aFixtureUnderOneRandomIdIsNotLowCardinality() {
        start(table());
        load(500, i -> key("USER#" + new UUID(1, 2), "" + i));
        assertQuiet("low-cardinality-key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-03-0%d", "LOG#2026030%d", "2026-03-02T0%d", "bucket-%d"})
    void writesThatFollowTheCalendarAreATimeBucket(String bucket) {
        start(table());
        load(60, i -> key(bucket.formatted(1 + i / 20), "" + i));
        assertFinds("time-bucket-key", WARNING, null, "'" + bucket.formatted(3) + "'", "100% of 60 writes");
    }

    @Test
    void risingIdsShardedDaysAndBirthdaysAreNotTimeBuckets() {
        start(table().gsi("Sharded", "a", "KEYS_ONLY")
                .gsi("Birthdays", "b", "KEYS_ONLY")
                .gsi("Stamps", "c", "KEYS_ONLY"));
        load(
                100,
                i -> key(
                        "ORDER#" + (1_000 + i),
                        "1",
                        "a",
                        "2026-03-02#" + i % 10,
                        "b",
                        "1990-01-1" + i * 7 % 10,
                        "c",
                        "" + (1_772_410_200_000L + 60_000L * i)));
        assertQuiet("time-bucket-key");
    }

    @Test
    void throttlingOnAHotKeyIsNotBlamedOnCapacity() {
        start(productionWithPartitionsOf(10), table().provisioned(100, 100));
        turnRetriesOff();
        long refused =
                IntStream.range(0, 50).filter(i -> !tryPut(key("star", "" + i))).count();
        assertThat(assertFinds("throttled", WARNING, null, "a hot key, pk = star", "More capacity will not help")
                        .count())
                .isEqualTo(refused);
    }

    @Test
    void aBurstOnOneKeyIsBlamedOnItThoughTheRunWasEven() {
        start(productionWithPartitionsOf(10), table().provisioned(100, 100));
        turnRetriesOff();
        repeat(100, i -> {
            things.put(key("user" + i, "1"));
            pass(Duration.ofSeconds(1));
        });
        repeat(25, i -> tryPut(key("star", "" + i)));
        assertFinds("throttled", WARNING, null, "a hot key, pk = star");
    }

    @Test
    void anEvenBurstIsBlamedOnTooFewPartitions() {
        start(table());
        load(500, i -> sized("user" + i, "1", 20_000));
        assertFinds("throttled", NOTE, null, "too few partitions");
    }

    @Test
    void throttlingOnASmallTableIsBlamedOnCapacityAndRetriesCountOnce() {
        start(EngineFixture.settings().mode(Mode.PRODUCTION), table().provisioned(1, 1));
        long refused = IntStream.range(0, 7)
                .filter(i -> !tryPut(sized("user" + i, "1", 100 * 1_024)))
                .count();
        assertThat(assertFinds("throttled", WARNING, null, "the table is short of provisioned write capacity")
                        .count())
                .isEqualTo(refused);
    }

    @Test
    void whatOnlyWouldHaveBeenThrottledIsANote() {
        start(table().provisioned(1, 1));
        load(250, i -> key("user" + i, "1"));
        assertQuiet("throttled");
        load(250, i -> key("user" + i, "2"));
        assertFinds("throttled", NOTE, null, "Production would have throttled");
    }

    @Test
    void anInjectedThrottleIsNoFinding() {
        start(Hazard.THROTTLES, table());
        turnRetriesOff();
        fixture.throttle(2);
        assertThat(IntStream.range(0, 40)
                        .filter(i -> !tryPut(key("user" + i, "1")))
                        .count())
                .isGreaterThan(2);
        assertQuiet("throttled");
    }

    @Test
    void shardsThatIdleForAnHourAreNeedless() {
        start(table());
        IntConsumer minute = i -> {
            things.put(key("VOTES#" + i % 4, "" + i));
            pass(Duration.ofMinutes(1));
        };
        repeat(60, minute);
        assertQuiet("needless-sharding");
        repeat(1, minute);
        assertFinds("needless-sharding", NOTE, null, "4 keys that start with 'VOTES#'", "1 call and not 4");
    }

    @Test
    void shardsThatMeetABurstAndNumberedUsersAreNotNeedless() {
        start(table());
        load(200, i -> key("VOTES#" + i % 4, "burst" + i));
        repeat(62, i -> {
            things.put(key("VOTES#" + i % 4, "" + i));
            things.put(key("USER#" + (1 + i % 4), "" + i));
            pass(Duration.ofMinutes(1));
        });
        assertQuiet("needless-sharding");
    }
}
