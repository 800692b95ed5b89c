package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.ERROR;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.model.Mode;
import java.time.Duration;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** Production incidents from public bug reports: each happens here too, and the advisor names it. */
class IncidentsTest extends AdvisorTest {
    /** BrighterCommand/Brighter 2810. */
    @Test
    void aGsiKeyedOnOneTopicThrottlesWritesToTheTable() {
        start(
                EngineFixture.settings().mode(Mode.PRODUCTION),
                table().provisioned(4_000, 20_000).gsi("ByTopic", "topic/sk", "ALL"));
        turnRetriesOff();
        int written = 0;
        while (written < 5_000
                && tryPut(key("message" + written, "" + written, "topic", "orders", "body", "x".repeat(20_000)))) {
            written++;
            pass(Duration.ofMillis(4));
        }
        assertFinds("throttled", WARNING, "ByTopic", "GSI back-pressure", "topic = orders");
        assertFinds("low-cardinality-key", WARNING, "ByTopic", "share 1 value of 'topic'");
    }

    /** sensedeep/dynamodb-onetable 486, with no hazard: the table's own limits leave the items unprocessed. */
    @Test
    void batchesThatAreNeverResubmittedLeaveTheTableShort() {
        start(EngineFixture.settings().mode(Mode.PRODUCTION), table().provisioned(1_000, 1));
        repeat(20, batch -> {
            things.write(puts(25 * batch, 25 * batch + 25, i -> key("p" + i, "1")));
            pass(Duration.ofSeconds(2));
        });
        int missing = 500 - things.all(null).size();
        assertThat(assertFinds("dropped-unprocessed", ERROR, null, "never went out again")
                        .count())
                .isEqualTo(missing);
    }

    /** gchq/sleeper 8215. */
    @Test
    void onePageOfOverAMegabyteMissesTheLastRecords() {
        start(table());
        load(30, i -> sized("job", "" + i, 50_000));
        assertThat(things.query("pk", "job", query -> {}).count()).isLessThan(30);
        assertFinds("unfinished-pagination", WARNING, null, "stopped at the size limit", "pk = job");
    }

    /** cashapp/misk 3240. */
    @Test
    void aTtlInMillisecondsNeverExpires() {
        start(table());
        things.expireBy("until", true);
        things.put(key("member", "1", "until", fixture.now().plusSeconds(60).toEpochMilli()));
        pass(Duration.ofDays(3));
        assertThat(things.all(null)).hasSize(1);
        assertThat(assertFinds("ttl-never-expires", ERROR, null, "milliseconds").count())
                .isEqualTo(1);
    }

    /** ministryofjustice/cloud-platform 5285. */
    @Test
    void aReportThatIsAppendedToFailsAt400KbJustWhenItWasForetold() {
        start(table());
        things.put(key("report", "1", "entries", list()));
        IntConsumer append = i -> things.update(
                key("report", "1"), "SET entries = list_append(entries, :more)", ":more", list("x".repeat(25_000)));
        repeat(10, append);
        assertFinds("item-size-creep", WARNING, null, "'entries'", "6 more updates away");
        repeat(6, append);
        assertThatThrownBy(() -> append.accept(0)).hasMessageContaining("exceeded the maximum allowed size");
    }

    /** dotnet/orleans 7434. */
    @Test
    void aScanAtEachStartPaysForTheWholeTableThoughAnIndexHasTheAnswer() {
        start(table().gsi("ByService", "service/sk", "ALL"));
        load(100, i -> key("reminder" + i, "1", "service", "s" + i % 20));
        repeat(
                5,
                start -> assertThat(client.scan(scanFor("service", "s1")).scannedCount())
                        .isEqualTo(100));
        assertFinds("scan-on-hot-path", WARNING, null, "Query the index ByService");
    }
}
