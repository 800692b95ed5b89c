package dev.hotpart.insight.advisor;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.JsonReport;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.CapacityRegression;
import dev.hotpart.testkit.TableSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest extends AdvisorTest {
    @Test
    void aNewIndexMakesAWriteCostMore() {
        Report before = checkouts(table(), 10, 3_000);
        Report compared = compare(checkouts(table().gsi("BySk", "sk", "ALL"), 10, 3_000), before);
        assertThat(compared.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("capacity-regression");
            assertThat(finding.message()).startsWith("Each call costs 3 more write units: 6, up from 3.");
            assertThat(finding.fix()).contains("the index BySk, which it did not use before");
        });
        assertThat(ReportFormat.TEXT.render(compared)).contains("Against the baseline", "3 to 6");
    }

    @Test
    void twiceTheCallsAreARegression() {
        Report before = checkouts(table(), 10, 100);
        assertThat(compare(checkouts(table(), 19, 100), before).findings()).isEmpty();
        assertThat(compare(checkouts(table(), 20, 100), before).findings())
                .extracting(Finding::message)
                .containsExactly("It was called 20 times, up from 10.");
    }

    @Test
    void aNewFilteredScanIsARegressionAndANewReadByKeyIsNot() {
        Report before = checkouts(table(), 1, 100);
        things.get(key("a", "1"));
        things.all(null);
        client.scan(scanFor("v", 1));
        assertThat(compare(fixture.finalReport(), before).findings())
                .extracting(Finding::shape)
                .containsExactly("FILTER v = ?");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 12})
    void aSavingOrASmallRiseIsNoRegression(int units) {
        Report before = checkouts(table(), 3, 10 * 1_024);
        Report compared = compare(checkouts(table(), 3, units * 1_024), before);
        assertThat(compared.findings()).isEmpty();
        assertThat(compared.changes()).hasSize(units == 10 ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "Hotpart: no findings",
                "{\"version\": 1",
                "{\"version\": 2, \"patterns\": []}",
                "{\"version\": 1, \"patterns\": [{}]}",
                "{\"version\": 1, \"patterns\": [null]}",
                "{\"version\": 1, \"patterns\": [], \"findings\": [7]}"
            })
    void whatIsNoReportIsRefused(String text) {
        assertThatThrownBy(() -> JsonReport.read(text.getBytes(UTF_8)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("it is ");
    }

    private Report checkouts(TableSpec table, int calls, int bytes) {
        start(table);
        repeat(calls, i -> things.put(sized("p" + i, "" + i, bytes)));
        return fixture.finalReport();
    }

    private static Report compare(Report report, Report baseline) {
        return CapacityRegression.compare(
                report, JsonReport.read(ReportFormat.JSON.render(baseline).getBytes(UTF_8)), AdvisorSettings.DEFAULT);
    }
}
