package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.ERROR;
import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.insight.report.FailOn;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class UnfinishedWorkTest extends AdvisorTest {
    private static final List<WriteRequest> BATCH = puts(0, 5, i -> key("p" + i, "1", "v", 1));

    @Test
    void anUnprocessedWriteThatIsNeverSentAgainIsAnError() {
        Map<String, AttributeValue> left = leaveOneUnprocessed();
        Finding finding = assertFinds("dropped-unprocessed", ERROR, null, "1 write came back in UnprocessedItems");
        assertThat(finding.keys()).containsExactly("pk = " + left.get("pk").s() + ", sk = 1");
    }

    @Test
    void sendingItAgainInABatchOrSinglyOrInATransactionIsEnough() {
        Stream.<Consumer<Map<String, AttributeValue>>>of(
                        item -> things.write(List.of(Things.putRequest(item))),
                        item -> things.put(item),
                        item -> things.transact(Things.putAction(item)))
                .forEach(resend -> {
                    resend.accept(leaveOneUnprocessed());
                    assertQuiet("dropped-unprocessed");
                });
    }

    @Test
    void anotherWriteToItsKeyMakesItANote() {
        String left = leaveOneUnprocessed().get("pk").s();
        things.put(key(left, "1", "v", 2));
        assertFinds("dropped-unprocessed", NOTE, null, "only a different write to the key followed");
    }

    @Test
    void aRunningApplicationHasThirtySecondsAndOneThatFailedIsUnconfirmed() {
        leaveOneUnprocessed();
        pass(Duration.ofSeconds(29));
        assertThat(fixture.report().findings()).isEmpty();
        pass(Duration.ofSeconds(1));
        assertThat(fixture.report().findings()).extracting(Finding::rule).containsExactly("dropped-unprocessed");
        Report stopped = fixture.report(Ending.CUT_SHORT);
        assertThat(stopped.findings())
                .extracting(Finding::rule, Finding::severity, Finding::status)
                .containsExactly(tuple("dropped-unprocessed", WARNING, Finding.Status.UNCONFIRMED));
        assertThat(FailOn.WARNING.failuresIn(AdvisorSettings.DEFAULT.strict().applyTo(stopped)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aWriteToItsKeyAfterOtherWorkIsALaterTestsAndNoExcuse(int value) {
        String left = leaveOneUnprocessed().get("pk").s();
        things.all(null);
        things.put(key(left, "1", "v", value));
        assertThat(assertFinds("dropped-unprocessed", WARNING, null, "went on to other work")
                        .status())
                .isEqualTo(Finding.Status.ADVISORY);
    }

    @Test
    void aBatchOfWhatWasLeftIsEnoughWhateverCameBetween() {
        Map<String, AttributeValue> left = leaveOneUnprocessed();
        things.all(null);
        things.write(List.of(Things.putRequest(left)));
        assertQuiet("dropped-unprocessed");
    }

    @Test
    void aBatchThatFailsAsAWholeHasDroppedNothingSilently() {
        start(table());
        turnRetriesOff();
        fixture.throttle(1);
        assertThatThrownBy(() -> things.write(BATCH)).isInstanceOf(ProvisionedThroughputExceededException.class);
        assertQuiet("dropped-unprocessed");
    }

    @Test
    void anUnprocessedReadIsAWarningUntilItIsAskedForAgain() {
        start(Hazard.PARTIAL_BATCHES, table());
        KeysAndAttributes left = things.getAll(List.of(key("a", "1"), key("b", "1")), false)
                .unprocessedKeys()
                .get(TABLE);
        assertFinds("dropped-unprocessed", WARNING, null, "UnprocessedKeys");
        things.get(left.keys().get(0));
        assertQuiet("dropped-unprocessed");
    }

    @Test
    void anEmptyPageWhoseKeyIsIgnoredIsUnfinished() {
        start(table());
        load(10, i -> key("a", "" + i, "v", i));
        ScanRequest scan = scanFor("v", 9).copy(first -> first.limit(3));
        ScanResponse page = client.scan(scan);
        assertFinds("unfinished-pagination", WARNING, null, "held no match");
        client.scanPaginator(scan.copy(rest -> rest.exclusiveStartKey(page.lastEvaluatedKey())))
                .forEach(next -> {});
        assertQuiet("unfinished-pagination");
    }

    @Test
    void aPageThatTheCallersLimitEndedIsFinished() {
        start(table());
        load(10, i -> key("a", "" + i));
        assertThat(things.query("pk", "a", query -> query.limit(3)).hasLastEvaluatedKey())
                .isTrue();
        assertQuiet("unfinished-pagination");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInjectedCutIsANoteUntilACallResumesFromAnyItemOfThePage(boolean forward) {
        start(Hazard.SHORT_PAGES, table());
        load(20, i -> key("a", "" + i));
        QueryResponse page = things.query("pk", "a", query -> query.scanIndexForward(forward));
        assertFinds("unfinished-pagination", NOTE, null, "If any one match will do");
        things.query(
                "pk",
                "a",
                query -> query.scanIndexForward(forward)
                        .exclusiveStartKey(page.items().get(0))
                        .limit(1));
        assertQuiet("unfinished-pagination");
    }

    private Map<String, AttributeValue> leaveOneUnprocessed() {
        start(Hazard.PARTIAL_BATCHES, table());
        return things.write(BATCH)
                .unprocessedItems()
                .get(TABLE)
                .get(0)
                .putRequest()
                .item();
    }
}
