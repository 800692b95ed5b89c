package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.insight.report.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressedLinesTest extends AdvisorTest {
    @Test
    void aLinesSuppressionSilencesThatLineAndNoOther() {
        start(table());
        scanAt(2, "lost-update, Scan_On_Hot_Path: An admin's tool: it runs once a month.");
        assertQuiet("scan-on-hot-path");
        assertThat(fixture.finalReport().suppressed())
                .extracting(Report.Suppressed::reason)
                .containsExactly("An admin's tool: it runs once a month.");

        scanAt(3, "hot-key: another rule");
        assertFindsAt("scan-on-hot-path", WARNING, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"scan-on-hot-path", "scan-on-hot-path: ", "scan-on-hot-pth: typed in haste"})
    void oneWithNoReasonOrNoSuchRuleSilencesNothingAndSaysSo(String comment) {
        start(table());
        scanAt(2, comment);
        assertFindsAt("scan-on-hot-path", WARNING, 2);
        assertThat(fixture.finalReport().caveats())
                .singleElement()
                .asString()
                .contains("at app.ts:2 needs the name of a rule");
    }

    private void scanAt(int line, String comment) {
        at(line);
        fixture.headers.put("x-hotpart-suppress", comment);
        client.scan(scanFor("email", "ada@example.com"));
    }
}
