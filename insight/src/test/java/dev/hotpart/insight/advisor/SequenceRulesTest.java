package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Mistakes that show in the order of a few calls. */
class SequenceRulesTest extends AdvisorTest {
    private static final Map<String, AttributeValue> KEY = key("a", "1");

    static Stream<Arguments> changes() {
        return Stream.of(
                Arguments.of("balance", 100, 130, true),
                Arguments.of("wins", 7, 8, true),
                Arguments.of("tags", list("x"), list("x", "y"), true),
                Arguments.of("friends", ss("x", "y"), ss("x"), true),
                Arguments.of("trail", "made", "made,paid", true),
                Arguments.of("stats", map("hits", 1), map("hits", 5), true),
                Arguments.of("price", 10, 11, false),
                Arguments.of("attempts", 3, 0, false),
                Arguments.of("seenAt", 1_800_000_000, 1_800_000_001, false),
                Arguments.of("phase", "open", "paid", false),
                Arguments.of("fullName", "Ada", "Ada Lovelace", false),
                Arguments.of("tags", list("x"), list("y", "z"), false));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aWriteIsAWarningIfItsValueIsMadeFromTheOneRead(String name, Object read, Object written, boolean isDerived) {
        start(table());
        asTest().put(key("a", "1", name, read));
        at(2).get(KEY);
        at(3).update(KEY, "SET " + name + " = :new", ":new", written);
        assertThat(findings("read-modify-write")).hasSize(isDerived ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({"attribute_exists(pk), 1", "attribute_exists(city), 0"})
    void puttingBackAWholeItemNeedsAConditionOnMoreThanItsKey(String condition, int findings) {
        start(table());
        asTest().put(key("a", "1", "nick", "ada", "city", "Bath"));
        at(2).query("pk", "a", query -> {});
        at(3);
        client.putItem(put -> put.tableName(TABLE)
                .item(key("a", "1", "nick", "ada", "city", "York"))
                .conditionExpression(condition));
        assertThat(findings("read-modify-write")).hasSize(findings);
    }

    @Test
    void callsThatTheTestMadeHappenInTurnAreNoSequence() {
        start(table());
        asTest().put(key("a", "1", "balance", 1));
        step(10);
        at(2).get(KEY);
        at(2).get(key("b", "1"));
        step(11);
        at(3).put(key("b", "1"));
        at(3).update(KEY, "SET balance = :new", ":new", 2);
        assertThat(fixture.finalReport().findings()).isEmpty();

        at(2).get(KEY);
        at(3).update(KEY, "SET balance = :new", ":new", 3);
        assertFindsAt("read-modify-write", WARNING, 3, 2);
    }

    @Test
    void twoDeliberateStatusesAreNoLostUpdate() {
        start(table());
        things.put(key("a", "1", "phase", "new"));
        repeat(2, i -> things.get(KEY));
        Stream.of("paid", "shipped").forEach(phase -> things.update(KEY, "SET phase = :p", ":p", phase));
        assertQuiet("lost-update");
    }

    @Test
    void aPutAfterAMissNeedsACondition() {
        start(table());
        at(2).get(KEY);
        client.putItem(put -> put.tableName(TABLE).item(KEY).conditionExpression("attribute_not_exists(pk)"));
        things.get(key("CACHE#b", "1"));
        things.put(key("CACHE#b", "1"));
        assertQuiet("check-then-put");
        things.get(key("b", "1"));
        at(3).put(key("b", "1"));
        assertFindsAt("check-then-put", WARNING, 3, 2);
    }

    @Test
    void theAdviceCanBeFollowedWhereTheKeyIsAReservedWord() {
        start(table("key"));
        at(2).get(item("key", "a"));
        at(3).put(item("key", "a"));
        assertFinds("check-then-put", WARNING, null, "attribute_not_exists(#key), where #key stands for 'key'");
    }

    @Test
    void withNoLabelItMayBeATestAndIsANote() {
        start(table());
        things.get(KEY);
        things.put(KEY);
        assertFinds("check-then-put", NOTE, null, "attribute_not_exists(pk)");
    }

    @ParameterizedTest
    @CsvSource({"EMAIL#ada, 1", "CUSTOMER#ada, 0"})
    void anEmptyIndexIsACheckOnlyForAValueThatShouldBeUnique(String value, int findings) {
        start(table().gsi("Lookup", "gsi1pk", "ALL"));
        at(2).query("gsi1pk", value, query -> query.indexName("Lookup"));
        at(3).put(key("a", "1", "gsi1pk", value));
        assertThat(findings("check-then-put")).hasSize(findings);
    }

    @Test
    void anUpdateOfADeletedItemLeavesAStubButACounterIsWhole() {
        start(table());
        asTest().put(key("counter", "1", "n", 5));
        things.put(key("a", "1", "nick", "ada", "city", "Bath", "copyOfKey", "a", "_library", "x"));
        things.delete(KEY);
        at(2).delete(key("counter", "1"));
        at(3).update(key("counter", "1"), "ADD n :one", ":one", 1);
        assertQuiet("update-leaves-stub");
        at(4).update(KEY, "SET city = :city, copyOfKey = :a", ":city", "York", ":a", "a");
        assertFindsAt("update-leaves-stub", WARNING, 4);
    }

    @Test
    void soDoesAnUpdateOfAnItemThatHasExpired() {
        start(table());
        things.expireBy("expires", true);
        at(2).put(key("a", "1", "nick", "ada", "expires", fixture.now().getEpochSecond() + 60));
        pass(Duration.ofHours(1));
        at(4).update(KEY, "SET seen = :yes", ":yes", true);
        assertFindsAt("update-leaves-stub", WARNING, 4);
    }

    @Test
    void aGetForEachResultIsAWarningAndABatchIsNot() {
        start(table());
        asTest();
        load(4, i -> key("basket", "line" + i, "product", "p" + i));
        List<Map<String, AttributeValue>> products = IntStream.range(0, 4)
                .mapToObj(i -> key("PRODUCT#p" + i, "info"))
                .toList();
        at(2).query("pk", "basket", query -> {});
        things.getAll(products, false);
        repeat(4, i -> things.get(key("unrelated" + i, "info")));
        assertQuiet("get-per-result");
        products.forEach(at(3)::get);
        assertFindsAt("get-per-result", WARNING, 3, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "COUNTER#ORDER, 1",
        "orderSequence, 1",
        "STATS#2026-03-02, 1",
        "COUNTER#ada, 0",
        "SHARD#3, 0",
        "CUSTOMER#bob, 0"
    })
    void aCounterOfEveryNewItemIsAWarningUnlessItHasAnOwner(String counter, int findings) {
        start(table());
        repeat(3, order -> {
            at(2).update(key(counter, "META"), "ADD n :one", ":one", 1);
            at(3).put(key("ORDER#" + order, "META", "buyer", "ada", "type", "order"));
        });
        assertThat(findings("global-counter")).hasSize(findings);
    }

    @Test
    void describingATableForEachRequestIsAWarningAndWaitingForItIsNot() {
        start(table());
        repeat(5, i -> at(2).describe());
        repeat(5, i -> at(3).get(KEY));
        assertQuiet("describe-per-request");
        repeat(2, i -> {
            at(2).describe();
            at(3).get(KEY);
        });
        assertFindsAt("describe-per-request", WARNING, 2);
    }
}
