package dev.hotpart.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs {@link Samples} on JUnit's own engine, and reads what a user would be told. */
class OutcomesTest {
    private static final Map<String, String> PARALLEL = Map.of(
            "junit.jupiter.execution.parallel.enabled", "true",
            "junit.jupiter.execution.parallel.mode.default", "concurrent",
            "junit.jupiter.execution.parallel.config.strategy", "fixed",
            "junit.jupiter.execution.parallel.config.fixed.parallelism", "8");

    @Test
    void anErrorFailsTheTestAndNamesTheLineAndTheSeed() {
        Throwable failure = failureOf(run(Map.of(), Samples.DropsWrites.class));
        assertThat(failure)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "dropped-unprocessed", "at dev.hotpart.junit.Samples.writeTwoAndForget(Samples.java:");
        assertThat(failure.getSuppressed()[0])
                .hasMessageContainingAll(
                        "partial-batches struck call 1, BatchWriteItem on Things, at src/test/java/dev/hotpart/junit/Samples.java:",
                        "-Dhotpart.seed=");
    }

    @Test
    void aClientOverHttpIsToldItsLineToo() {
        assertThat(failureOf(run(Map.of(), Samples.DropsWritesOverHttp.class)))
                .hasMessageContainingAll("dropped-unprocessed", "at dev.hotpart.junit.Samples.writeTwoAndForget(");
    }

    @Test
    void aSharedInstanceSparesItsHooksAndKeepsEachTestsHazardsAndNameApart() {
        assertPasses(2, run(Map.of(), Samples.SharesAndInjects.class));
    }

    @Test
    void aConfigFileCanSuppressIt() {
        assertPasses(1, run(Map.of(), Samples.DropsWritesKnowingly.class));
    }

    @Test
    void aWarningFailsOnlyATestThatAsks() {
        EngineExecutionResults results = run(Map.of(), Samples.Scans.class);
        assertThat(failureOf(results)).hasMessageContaining("scan-on-hot-path");
        assertThat(results.testEvents().succeeded().count()).isEqualTo(1);
    }

    @Test
    void aNewRuleFailsOnlyAStrictTestThatDoesNotSuppressIt() {
        EngineExecutionResults results = run(Map.of(), Samples.ChecksThenPuts.class);
        assertThat(failureOf(results)).hasMessageContainingAll("check-then-put", "at dev.hotpart.junit.Shop.create(");
        assertThat(results.testEvents().succeeded().count()).isEqualTo(4);
    }

    @Test
    void aTestThatFailsByItselfIsShownWhatWasUnconfirmed() {
        assertThat(failureOf(run(Map.of(), Samples.NoticesItsDroppedWrite.class))
                        .getSuppressed()[0])
                .hasMessageContainingAll("dropped-unprocessed", "This is unconfirmed", "partial-batches struck call 1");
    }

    @Test
    void oneTestCannotExcuseAnothersDroppedWrite() {
        assertThat(failureOf(run(Map.of(), Samples.WritesWhatAnotherTestDropped.class)))
                .hasMessageContaining("error dropped-unprocessed");
    }

    @Test
    void thePrintedSeedReplaysAFailure() {
        Throwable first = failureOf(run(Map.of(), Samples.FailsByChance.class));
        assertThat(first.getSuppressed()).hasSize(1);
        long seed = Long.parseLong(first.getSuppressed()[0].getMessage().replaceAll("(?s).*=", ""));
        assertThat(failureOf(run(Map.of("hotpart.seed", "" + seed), Samples.FailsByChance.class)))
                .hasMessage(first.getMessage());
        assertThat(failureOf(run(Map.of("hotpart.seed", "1"), Samples.FailsByChance.class))
                        .getMessage())
                .isNotEqualTo(failureOf(run(Map.of("hotpart.seed", "2"), Samples.FailsByChance.class))
                        .getMessage());
    }

    @Test
    void testsRunInParallelWithoutMeeting() {
        assertPasses(4, run(PARALLEL, Samples.Parallel.class));
    }

    @Test
    void aKeptClientFollowsTheRunningTest() {
        assertPasses(8, run(PARALLEL, Samples.KeepsItsClient.class, Samples.KeepsTheSameClient.class));
        assertThat(System.getProperty(Samples.PROPERTY)).isNull();
    }

    @Test
    void classesThatShareAnInstanceTakeTurnsWithTheRest() {
        assertPasses(
                12,
                run(
                        PARALLEL,
                        Samples.SharesAnEndpoint.class,
                        Samples.KeepsItsClient.class,
                        Samples.SharesAnEndpointAndItself.class));
        assertThat(System.getProperty(Samples.PROPERTY)).isNull();
    }

    /** The time limit is not a measure of speed: a turn that is never given up blocks the other tests for good. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTestThatNeverRunsGivesUpItsTurn() {
        EngineExecutionResults results =
                run(PARALLEL, Samples.Skips.class, Samples.CannotStart.class, Samples.KeepsItsClient.class);
        results.testEvents()
                .assertStatistics(tests -> tests.skipped(1).failed(2).succeeded(4));
        assertThat(System.getProperty(Samples.PROPERTY)).isNull();
    }

    @Test
    void aClientFromTheConstructorHasTheTestsSettingsAndNamesTheLine() {
        assertThat(failureOf(run(Map.of(), Samples.DropsWritesThroughItsField.class)))
                .hasMessageContainingAll("dropped-unprocessed", "at dev.hotpart.junit.Samples.writeTwoAndForget(");
    }

    @Test
    void whatAConstructorWritesReachesTheTestOrTheTestIsToldWhyNot() {
        EngineExecutionResults results = run(Map.of(), Samples.WritesInItsConstructor.class);
        if (Test.class.getPackage().getImplementationVersion().matches("5\\.1[01]\\..*")) {
            assertThat(failureOf(results)).hasMessageContaining("JUnit 5.12 or later");
            assertThat(results.testEvents().succeeded().count()).isEqualTo(2);
        } else {
            assertPasses(3, results);
        }
    }

    @Test
    void aClassCanShareAnInstanceAndIsJudgedAtItsEnd() {
        assertPasses(2, run(Map.of(), Samples.SharesTables.class));
        EngineExecutionResults results = run(Map.of(), Samples.DropsWritesInASharedInstance.class);
        assertThat(results.testEvents().succeeded().count()).isEqualTo(1);
        assertThat(failureOf(results)).hasMessageContaining("dropped-unprocessed");
    }

    @ParameterizedTest
    @CsvSource({
        "CreatesTablesOnce, shared = true",
        "SharesAndOverrides, settings of their own",
        "StartsAtNoon, such as 2025-01-01T00:00:00Z",
        "NamesNoTable, no table has that id",
        "ForgetsTheName, must be written NAME=VALUE",
        "NamesATableWithoutATemplate, no template to load",
        "LoadsNothing, absent.yaml",
        "ForgetsTest, neverRuns has @HotpartTest but no @Test"
    })
    void aMistakeIsExplained(String sample, String explanation) throws ClassNotFoundException {
        assertThat(failureOf(run(Map.of(), Class.forName(Samples.class.getName() + "$" + sample))))
                .hasMessageContaining(explanation);
    }

    private static EngineExecutionResults run(Map<String, String> configuration, Class<?>... samples) {
        EngineTestKit.Builder engine = EngineTestKit.engine("junit-jupiter").configurationParameters(configuration);
        Stream.of(samples).map(DiscoverySelectors::selectClass).forEach(engine::selectors);
        return engine.execute();
    }

    private static List<Throwable> failuresOf(EngineExecutionResults results) {
        return results.allEvents().failed().stream()
                .flatMap(event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable().stream())
                .toList();
    }

    private static Throwable failureOf(EngineExecutionResults results) {
        assertThat(failuresOf(results)).hasSize(1);
        return failuresOf(results).get(0);
    }

    private static void assertPasses(int tests, EngineExecutionResults results) {
        assertThat(failuresOf(results)).isEmpty();
        assertThat(results.testEvents().succeeded().count()).isEqualTo(tests);
    }
}
