package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.testkit.Things;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes of design that a handful of the application's calls are enough to show. */
class SmallDesignRulesTest extends AdvisorTest {
    @ParameterizedTest
    @CsvSource({
        "phase,      open,               1",
        "gsi1pk,     STATUS#ON_HOLD,     1",
        "gsi1pk,     ORDER#SHIPPED,      1",
        "GSI1PK,     GLOBAL_FEED,        1",
        "gsi1pk,     orders,             1",
        "gsi1pk,     $shop#status_open,  1",
        "gsi1pk,     $shop,              1",
        "gsi1pk,     CUSTOMER#ada,       0",
        "gsi1pk,     CUSTOMER#ADA#OPEN,  0",
        "gsi1pk,     OPEN#3,             0",
        "gsi1pk,     ada,                0",
        "customerId, ACME,               0",
        "symbol,     AAPL,               0"
    })
    void anIndexKeyIsJudgedByWhatItsValueIs(String attribute, String value, int findings) {
        start(table().gsi("Index", attribute, "ALL"));
        at(2);
        load(30, i -> key("USER#" + i, "1", attribute, "TEAM#" + i));
        load(12, i -> key("ORDER#" + i, "1", attribute, value));
        assertThat(findings("low-cardinality-key")).hasSize(findings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CUSTOMER#ada", "customer-1", "test-customer"})
    void oneTestCustomerMayHaveManyOrders(String customer) {
        start(table());
        load(600, i -> key(customer, "ORDER#" + i));
        assertQuiet("low-cardinality-key");
    }

    @ParameterizedTest
    @CsvSource({"expiresAt, 1", "TTL, 1", "sessionExpiry, 1", "createdAt, 0", "ttl, 0"})
    void anExpiryThatTtlDoesNotWatchIsAWarning(String attribute, int findings) {
        start(table());
        things.expireBy("ttl", true);
        at(2).put(key("a", "1", attribute, fixture.now().getEpochSecond() + 60));
        assertThat(findings("ttl-wrong-attribute")).hasSize(findings);
    }

    @ParameterizedTest
    @CsvSource({
        "V#%d, false, 1",
        "V#%d, true, 1",
        "%d#ada, false, 1",
        "V#%03d, false, 0",
        "ORDER#%d, true, 0",
        "0.%d, false, 0"
    })
    void unpaddedNumbersAreAWarningIfTheirOrderMatters(String format, boolean forward, int findings) {
        start(table());
        at(2);
        load(12, i -> key("a", format.formatted(i + 1)));
        at(3).query("pk", "a", query -> query.scanIndexForward(forward));
        assertThat(findings("unpadded-sort-key")).hasSize(findings);
    }

    @Test
    void readingWhatAnLsiDoesNotProjectIsAWarning() {
        start(table().lsi("ByDay", "pk/placed", "price"));
        things.put(key("a", "1", "placed", "mon", "price", 1, "notes", "x"));
        at(2).query("pk", "a", query -> query.indexName("ByDay").projectionExpression("price"));
        assertQuiet("lsi-fetch");
        at(3).query("pk", "a", query -> query.indexName("ByDay").projectionExpression("price, notes"));
        assertFinds("lsi-fetch", WARNING, "ByDay", "needed 'notes', which");
    }

    @Test
    void oneScanForAnEmailAddressIsALookUp() {
        start(table());
        at(2);
        client.scan(scanFor("email", "ada@example.com"));
        assertFindsAt("scan-on-hot-path", WARNING, 2);
    }

    @Test
    void aJobMayScanTwiceButARequestScansAgainForNothing() {
        start(table());
        repeat(2, run -> {
            at(2);
            client.scan(scanFor("phase", "stale"));
            at(3).put(key("a", "" + run));
        });
        repeat(3, run -> {
            at(4).all(null);
            at(5).delete(key("a", "" + run));
        });
        assertQuiet("scan-on-hot-path");
        repeat(2, request -> at(6).all(null));
        assertFindsAt("scan-on-hot-path", WARNING, 6);
    }

    @Test
    void aTestThatScansAfterEachWriteOrThroughALibrarysLineShowsNothing() {
        start(table());
        repeat(4, line -> {
            step(line + 1);
            at(2).put(key("a", "" + line));
            at(3).all(null);
        });
        repeat(4, line -> {
            step(line + 10);
            at(2).all(null);
        });
        assertQuiet("scan-on-hot-path");
        step(20);
        repeat(3, request -> {
            at(2).put(key("b", "" + request));
            at(4).all(null);
        });
        assertFindsAt("scan-on-hot-path", WARNING, 4);
    }

    @Test
    void anIndexMayBeScannedForOneKindOfItem() {
        start(table().gsi("Sparse", "g", "ALL"));
        at(2);
        repeat(
                3,
                i -> client.scan(scan -> scan.tableName(TABLE)
                        .indexName("Sparse")
                        .filterExpression("begins_with(g, :kind)")
                        .expressionAttributeValues(item(":kind", "ORDER#"))));
        assertQuiet("scan-on-hot-path");
    }

    @Test
    void aPlaceholderForAKeyIsNoConstant() {
        start(table());
        at(2);
        load(100, i -> key("pk", "" + i));
        assertQuiet("low-cardinality-key");
    }

    @Test
    void smallEntriesAreNotToldToProjectLess() {
        start(table().gsi("One", "a", "ALL").gsi("Two", "b", "ALL").gsi("Three", "c", "ALL"));
        load(50, i -> key("p" + i, "1", "a", "a" + i, "b", "b" + i, "c", "c" + i));
        assertThat(assertFinds("write-amplification", WARNING, null, "drop it").fix())
                .doesNotContain("project fewer");
    }

    @Test
    void aCleanUpWhoseFilterKeepsEverythingIsNoHotPathAndATypeIsNoKey() {
        start(table());
        load(11, i -> key("user" + i, "1", "kind", "user"));
        repeat(5, i -> client.scan(scanFor("kind", "user")));
        assertQuiet("scan-on-hot-path");
        repeat(5, i -> client.scan(scanFor("kind", "order")));
        assertFinds("scan-on-hot-path", WARNING, null, "joins 'kind' to an id");
    }

    @Test
    void theApplicationIgnoringAnInjectedCutIsAWarningUnlessItSetALimit() {
        start(Hazard.SHORT_PAGES, table());
        load(10, i -> key("a", "k" + i));
        at(2).query("pk", "a", query -> query.limit(5));
        assertFinds("unfinished-pagination", NOTE, null, "ended early");
        at(3).query("pk", "a", query -> {});
        assertFindsAt("unfinished-pagination", WARNING, 3);
    }

    @Test
    void aLoneConditionCheckNeedsItsTransaction() {
        start(table());
        things.transact(Things.checkAction(key("a", "1"), "attribute_not_exists(pk)"));
        assertQuiet("needless-transaction");
    }

    @Test
    void indexesOfKeysAloneAreNotToldToProjectLess() {
        start(table().gsi("One", "a", "KEYS_ONLY").gsi("Two", "b", "KEYS_ONLY").gsi("Three", "c", "KEYS_ONLY"));
        load(50, i -> key("p" + i, "1", "a", "a" + i, "b", "b" + i, "c", "c" + i));
        assertFinds("write-amplification", NOTE, null, "already project only keys");
    }
}
