package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.ERROR;
import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;

import dev.hotpart.core.fixture.EngineFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class ExpiryRulesTest extends AdvisorTest {
    private static final long TOMORROW = EngineFixture.START.getEpochSecond() + 86_400;

    @BeforeEach
    void createTable() {
        start(table());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1772496600", "2026-03-03", "2026-03-03T00:10:00Z", "03/03/2026", "Tue, 03 Mar 2026 00:10:00 GMT"
            })
    void aTimeWrittenAsAStringNeverExpires(String time) {
        things.expireBy("until", true);
        things.put(key("a", "1", "until", time));
        assertFinds("ttl-never-expires", ERROR, null, "until = " + time + " is a string");
    }

    @Test
    void aLifetimeInPlaceOfATimeIsAWarning() {
        things.expireBy("until", true);
        things.put(key("a", "1", "until", 3_600));
        assertFinds("ttl-never-expires", WARNING, null, "over five years ago");
    }

    @Test
    void itemsFromBeforeTtlWasTurnedOnAreJudgedToo() {
        things.put(key("a", "1", "until", 1_000 * TOMORROW));
        assertQuiet("ttl-never-expires");
        things.expireBy("until", true);
        assertFinds("ttl-never-expires", ERROR, null, "1 item will never expire", "milliseconds");
    }

    @Test
    void secondsAndTheUsualWaysToSayNeverAreFine() {
        things.expireBy("until", true);
        List<Object> values =
                List.of(TOMORROW, 999_999_999_999L, 0, -1, AttributeValue.fromNul(true), "never", "", "0");
        load(values.size(), i -> key("p" + i, "1", "until", values.get(i)));
        things.put(key("absent", "1"));
        assertQuiet("ttl-never-expires");
    }

    @Test
    void anExpiryTimeIsMissingItsTtlUntilThatIsTurnedOn() {
        things.put(key("a", "1", "createdAt", TOMORROW, "exp", 1_200, "expires", "soon"));
        assertQuiet("missing-ttl");
        things.put(key("b", "1", "expiresAt", TOMORROW));
        assertFinds("missing-ttl", NOTE, null, "Turn on TTL for 'expiresAt'");
        things.expireBy("expiresAt", true);
        assertQuiet("missing-ttl");
    }
}
