package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessRulesTest extends AdvisorTest {
    @Test
    void aFilteredScanThatStartsFiveTimesIsOnAHotPath() {
        start(table());
        load(100, i -> key("user" + i, "1", "email", "e" + i, "pad", "x".repeat(1_000)));
        repeat(4, i -> client.scan(scanFor("email", "e" + i)));
        assertQuiet("scan-on-hot-path");
        client.scan(scanFor("email", "e4"));
        assertFinds(
                "scan-on-hot-path",
                WARNING,
                null,
                "started 5 times, and read 500 items to return 5",
                "Add a GSI on 'email'",
                "become 0.5, saving $");
    }

    @Test
    void aPartiQlSelectWithoutAKeyIsAScan() {
        start(table());
        repeat(5, i -> things.execute("SELECT * FROM Things WHERE email = ?", "e" + i));
        assertThat(assertFinds("scan-on-hot-path", WARNING, null, "'email'").operation())
                .isEqualTo("ExecuteStatement");
    }

    @Test
    void onePassInManyPagesAndSegmentsAndACleanUpAreNot() {
        start(table());
        load(100, i -> key("user" + i, "1", "email", "e" + i));
        repeat(
                8,
                segment -> client.scanPaginator(scanFor("email", "e1")
                                .copy(scan -> scan.limit(2).segment(segment).totalSegments(8)))
                        .forEach(page -> {}));
        repeat(10, i -> things.all(null));
        assertQuiet("scan-on-hot-path");
    }

    @Test
    void aFilterThatDiscardsMostOfAQueryIsWasteful() {
        queryKeeping(100, 10);
        assertFinds(
                "wasteful-filter",
                WARNING,
                null,
                "read 100 items and discarded 90%",
                "Put 'place' in the sort key",
                "12.5 read units become 1.5");
    }

    @ParameterizedTest
    @CsvSource({"100, 50", "99, 1"})
    void aFilterThatKeepsHalfOrReadsLittleIsNot(int read, int kept) {
        queryKeeping(read, kept);
        assertQuiet("wasteful-filter");
    }

    private void queryKeeping(int read, int kept) {
        start(table());
        load(read, i -> key("a", "" + i, "place", i, "pad", "x".repeat(990)));
        things.query(
                "pk",
                "a",
                query -> query.filterExpression("place < :kept")
                        .expressionAttributeValues(item(":key", "a", ":kept", kept)));
    }
}
