package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.ERROR;
import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** What a hazard or a scripted fault did to the data. */
class HarmRulesTest extends AdvisorTest {
    private static final Map<String, AttributeValue> KEY = key("a", "1");
    private static final String LOST_REPLY = "{'error':'InternalServerError','afterApplying':true}";

    @ParameterizedTest
    @ValueSource(strings = {"ADD n :one", "SET n = if_not_exists(n, :one) + :one"})
    void anAdditionThatTheSdkRepeatsIsAnError(String update) {
        start(table());
        fixture.script(LOST_REPLY);
        at(4).update(KEY, update, ":one", 1);
        assertFindsAt("update-applied-twice", ERROR, 4);
    }

    @Test
    void aRepeatThatChangesNothingOrThatATokenStopsIsNot() {
        start(table());
        Stream.<Runnable>of(
                        () -> things.update(KEY, "SET n = :one", ":one", 1),
                        () -> things.update(KEY, "ADD tags :tag", ":tag", ss("x")),
                        () -> things.transact(Things.updateAction(KEY, "ADD n :one", ":one", 1)))
                .forEach(write -> {
                    fixture.script(LOST_REPLY);
                    write.run();
                    write.run();
                });
        assertQuiet("update-applied-twice");
    }

    @Test
    void theApplicationsOwnRepeatIsAWarning() {
        start(table());
        turnRetriesOff();
        fixture.script(LOST_REPLY);
        assertThatThrownBy(() -> at(4).update(KEY, "ADD n :one", ":one", 1)).hasMessageContaining("Internal");
        things.update(KEY, "ADD n :one", ":one", 1);
        assertFindsAt("update-applied-twice", WARNING, 4);
    }

    @Test
    void aConflictThatIsNeverRetriedIsAnErrorThoughLaterCallsShareItsCounter() {
        start(Hazard.CONFLICTS, table());
        long lost = IntStream.range(0, 60).filter(event -> !record("e" + event)).count();
        assertThat(lost).isPositive();
        assertFindsAt("conflict-not-retried", ERROR, 7);
        assertThat(findings("conflict-not-retried").get(0).count()).isEqualTo(lost);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRetryIsEnoughEvenUnderANewId(boolean makesUpAnId) {
        start(Hazard.CONFLICTS, table());
        repeat(60, event -> {
            int attempt = 0;
            while (!record(makesUpAnId ? new UUID(event, attempt++).toString() : "e" + event)) {
                pass(Duration.ofMillis(50));
            }
        });
        assertThat(fixture.finalReport().strikes()).isNotEmpty();
        assertQuiet("conflict-not-retried");
    }

    @Test
    void aScriptedConflictIsAWarningAndGivingUpAfterRetriesIsNothing() {
        start(table());
        fixture.script("{'error':'TransactionCanceledException','times':4}");
        repeat(3, attempt -> record("retried"));
        assertQuiet("conflict-not-retried");
        record("dropped");
        assertFindsAt("conflict-not-retried", WARNING, 7);
    }

    @Test
    void aPlainWriteThatMeetsATransactionMustBeRetriedToo() {
        start(Hazard.WRITE_CONFLICTS, table());
        record("e1");
        Runnable add = () -> at(9).update(key("total", "1"), "ADD n :one", ":one", 1);
        assertThatThrownBy(add::run).isInstanceOf(TransactionConflictException.class);
        assertFindsAt("conflict-not-retried", ERROR, 9);
        add.run();
        assertQuiet("conflict-not-retried");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void resendingAnUnprocessedWriteIsAnErrorOnlyAfterANewerOne(boolean isOvertaken) {
        start(Hazard.PARTIAL_BATCHES, table());
        List<WriteRequest> left = at(3).write(puts(0, 3, i -> key("p" + i, "1", "v", "old")))
                .unprocessedItems()
                .get(TABLE);
        String pk = left.get(0).putRequest().item().get("pk").s();
        at(5).put(key(isOvertaken ? pk : "other", "1", "v", "new"));
        at(8).write(left);
        if (isOvertaken) {
            assertFindsAt("retry-undoes-write", ERROR, 8);
        } else {
            assertQuiet("retry-undoes-write");
        }
    }

    @Test
    void findingNothingOfWhatWasJustSavedIsAWarningUntilItIsReadAgain() {
        start(Hazard.STALE_READS, table());
        at(2).put(KEY);
        assertThat(at(3).get(KEY, false).hasItem()).isFalse();
        assertFindsAt("acts-on-stale-read", WARNING, 3);
        things.get(KEY);
        assertQuiet("acts-on-stale-read");
    }

    @Test
    void soIsAScanThatFindsNothing() {
        start(Hazard.STALE_READS, table());
        at(2).put(KEY);
        assertThat(at(3).all(null)).isEmpty();
        assertFindsAt("acts-on-stale-read", WARNING, 3);
    }

    @Test
    void aStaleReadThatIsRightByLuckIsNothing() {
        start(Hazard.STALE_READS, table());
        at(2).put(KEY);
        things.delete(KEY);
        things.get(KEY, false);
        assertQuiet("acts-on-stale-read");
    }

    @Test
    void writingOnWithAPageThatMissedOnesOwnWriteIsAWarning() {
        start(Hazard.STALE_READS, table());
        asTest().put(key("tab", "tea"));
        at(2).put(key("tab", "tip"));
        int lines = at(3).query("pk", "tab", query -> {}).count();
        at(4).put(key("bill", "1", "lines", lines));
        assertFindsAt("acts-on-stale-read", WARNING, 3, 4);
    }

    @Test
    void aWriteMadeFromAStaleReadIsAnError() {
        start(Hazard.STALE_READS, table());
        asTest().put(key("a", "1", "name", "Ada", "city", "Bath"));
        at(2).update(KEY, "SET city = :city", ":city", "York");
        Map<String, AttributeValue> stale = new HashMap<>(at(3).get(KEY, false).item());
        assertFindsAt("acts-on-stale-read", NOTE, 3);
        stale.putAll(item("name", "Ada L"));
        at(4).put(stale);
        assertFindsAt("acts-on-stale-read", ERROR, 3, 4);
    }

    @ParameterizedTest
    @CsvSource({"c, ERROR", "b, WARNING"})
    void aListMadeFromAStaleReadIsAnErrorOnlyIfItLacksWhatWasMissed(String added, Severity severity) {
        start(Hazard.STALE_READS, table());
        asTest().put(key("a", "1", "tags", list("a")));
        at(2).update(KEY, "SET tags = :tags", ":tags", list("a", "b"));
        at(3).get(KEY, false);
        at(4).update(KEY, "SET tags = :tags", ":tags", list("a", added, "d"));
        assertFindsAt("acts-on-stale-read", severity, 3, 4);
    }

    @Test
    void anExpiredItemIsANoteUnlessAFilterLooksAtItsTime() {
        start(Hazard.LATE_TTL, table());
        things.expireBy("expires", true);
        things.put(key("a", "1", "expires", fixture.now().getEpochSecond() + 60));
        at(2).get(KEY);
        pass(Duration.ofHours(1));
        things.query("pk", "a", query -> query.filterExpression("attribute_exists(expires)"));
        assertQuiet("expired-item-served");
        at(3).get(KEY);
        assertFindsAt("expired-item-served", NOTE, 3);
    }

    /** Whether it got through. */
    private boolean record(String event) {
        try {
            at(7).transact(
                            Things.putAction(key(event, "1", "kind", "click")),
                            Things.updateAction(key("total", "1"), "ADD n :one", ":one", 1));
            return true;
        } catch (TransactionCanceledException conflict) {
            return false;
        }
    }
}
