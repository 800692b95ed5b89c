package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpart.insight.evidence.NameMasks;
import dev.hotpart.insight.report.AccessPattern;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.TableSummary;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.CapacityRegression;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that each make a table under a name of their own. */
class TableFamiliesTest extends AdvisorTest {
    @ParameterizedTest
    @CsvSource({
        "Orders-3f9a1c2e,                             Orders-*",
        "orders_7c9e6679-7425-40de-944b-e07fc1f90ae7, orders_*",
        "orders1767225600123,                         orders*",
        "test-k3j9x2m1qz-orders,                      test-*-orders",
        "Orders.01ARZ3NDEKTSV4RRFFQ69G5FAV,           Orders.*",
        "t_xKpQwZrTbN,                                t_*",
        "OrdersTable315BB997,                         OrdersTable*",
        "app-oauth2tokens-v2,                         app-oauth2tokens-v2",
        "UserAPIKeys,                                 UserAPIKeys",
        "events_2025,                                 events_2025"
    })
    void onlyWhatLooksRandomIsMasked(String name, String mask) {
        assertThat(NameMasks.ofRandomParts(name)).isEqualTo(mask);
    }

    @Test
    void theirCallsAddUpAndAFindingThatOnlyTheSumMakesIsAdvisory() {
        Report report = runWith(IntStream.range(0, 6).mapToObj(i -> "Orders-" + new UUID(i, 7)), false);
        assertThat(report.patterns())
                .extracting(AccessPattern::table, AccessPattern::calls)
                .containsOnly(tuple("Orders-*", 6L));
        assertThat(report.findingsAtLeast(WARNING))
                .extracting(Finding::rule, Finding::table, Finding::status)
                .containsExactly(tuple("scan-on-hot-path", "Orders-*", Finding.Status.ADVISORY));
    }

    @ParameterizedTest
    @CsvSource({
        "orders_1 orders_2,                             true,  orders_*",
        "orders_1 orders_2,                             false, orders_1 orders_2",
        "shop_test_lists_all shop_test_deletes_one,     true,  shop_*",
        "test-users test-orders,                        true,  test-users test-orders",
        "users-3f9a1c2e orders-3f9a1c2e,                false, users-3f9a1c2e orders-3f9a1c2e"
    })
    void aCounterOrATestsNameJoinsOnlyATableThatHasGone(String names, boolean deletes, String reported) {
        assertThat(runWith(Stream.of(names.split(" ", -1)), deletes).tables())
                .extracting(TableSummary::name)
                .filteredOn(name -> !name.equals(TABLE))
                .containsExactlyInAnyOrder(reported.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aBaselineMatchesUnderOtherRandomNames(int tables) {
        Report earlier = runWith(IntStream.range(0, tables).mapToObj(i -> "Orders-" + new UUID(i, 1)), true);
        Report now = runWith(IntStream.range(0, tables).mapToObj(i -> "Orders-" + new UUID(i, 2)), true);
        assertThat(CapacityRegression.compare(now, earlier, AdvisorSettings.DEFAULT)
                        .changes())
                .isEmpty();
    }

    @Test
    void soDoesAnOldOneThatListsEachTable() {
        List<String> names = List.of("Orders-3f9a1c2e", "Orders-77ab01cc");
        List<AccessPattern> apart = names.stream()
                .flatMap(name -> runWith(Stream.of(name), true).patterns().stream())
                .toList();
        Report compared = CapacityRegression.compare(
                runWith(names.stream(), true), Report.of(null, List.of(), apart, List.of()), AdvisorSettings.DEFAULT);
        assertThat(compared.changes()).isEmpty();
        assertThat(compared.findings()).isEmpty();
    }

    @Test
    void aSuppressionOfOneTableStillCoversItInAFamily() {
        Report report = runWith(IntStream.range(0, 6).mapToObj(i -> "orders_" + i), true);
        AdvisorSettings settings = new AdvisorSettings(
                Map.of(),
                List.of(new AdvisorSettings.Suppression("scan-on-hot-path", "orders_1", null, null, null, "A job")),
                false);
        assertThat(settings.applyTo(report).suppressed()).hasSize(1);
    }

    private Report runWith(Stream<String> names, boolean deletes) {
        start(table());
        names.forEach(name -> {
            client.createTable(table().named(name).request());
            client.putItem(put -> put.tableName(name).item(key("a", "1")));
            client.scan(scanFor("email", "x").copy(scan -> scan.tableName(name)));
            if (deletes) {
                client.deleteTable(delete -> delete.tableName(name));
            }
        });
        return fixture.finalReport();
    }
}
