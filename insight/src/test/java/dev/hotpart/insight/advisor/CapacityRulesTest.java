package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.table;

import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class CapacityRulesTest extends AdvisorTest {
    private static final Map<String, AttributeValue> KEY = key("a", "1");

    @Test
    void aHundredStrongReadsOfASettledItemAreNeedless() {
        start(table());
        things.put(KEY);
        pass(Duration.ofSeconds(5));
        repeat(99, i -> things.get(KEY, true));
        repeat(10, i -> things.get(KEY, false));
        assertQuiet("needless-strong-read");
        things.get(KEY, true);
        assertFinds("needless-strong-read", NOTE, null, "100 strongly consistent reads", "drop ConsistentRead");
    }

    @Test
    void strongReadsOfWhatWasJustWrittenAreNot() {
        start(table());
        things.put(KEY);
        pass(Duration.ofSeconds(4));
        repeat(100, i -> things.get(KEY, true));
        assertQuiet("needless-strong-read");
    }

    @Test
    void aTransactionOfOneActionIsNeedless() {
        start(table());
        things.transact(Things.putAction(KEY));
        assertFinds("needless-transaction", NOTE, null, "2 write units become 1");
    }

    @Test
    void oneOfTwoActionsOrWhoseTokenIsReplayedIsNot() {
        start(table());
        things.transact(Things.putAction(KEY), Things.putAction(key("b", "1")));
        repeat(
                2,
                i -> client.transactWriteItems(transaction -> transaction
                        .clientRequestToken("payment-7")
                        .transactItems(Things.updateAction(KEY, "ADD paid :one", ":one", 1))));
        assertQuiet("needless-transaction");
    }

    @Test
    void anIdleProvisionedTableWouldBeCheaperOnDemandOnceAnHourShowsIt() {
        start(table().provisioned(100, 100));
        writeEachMinute(60, 1);
        assertQuiet("capacity-mode");
        writeEachMinute(1, 1);
        assertFinds("capacity-mode", NOTE, null, "$56.94 with 100 read and 100 write units", "Switch to on-demand");
    }

    @Test
    void aSteadyOnDemandTableWouldBeCheaperProvisioned() {
        start(table());
        writeEachMinute(61, 80);
        assertFinds("capacity-mode", NOTE, null, "Switch to provisioned");
    }

    @Test
    void aTableInTheCheaperModeIsLeftAlone() {
        start(table());
        writeEachMinute(61, 1);
        assertQuiet("capacity-mode");
        start(table().provisioned(1, 2));
        writeEachMinute(61, 80);
        assertQuiet("capacity-mode");
    }

    private void writeEachMinute(int minutes, int units) {
        repeat(minutes, i -> {
            things.put(sized("a", "1", units * 1_024));
            pass(Duration.ofMinutes(1));
        });
    }
}
