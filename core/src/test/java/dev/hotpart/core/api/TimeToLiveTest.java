package dev.hotpart.core.api;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimeToLiveTest extends ApiTest {
    private final long soon = EngineFixture.START.getEpochSecond() + 60;

    @BeforeEach
    void createTable() {
        instance.create(table().gsi("BySk", "sk", "KEYS_ONLY"));
    }

    @Test
    void onlyARecentNumberOfSecondsExpiresAnItemAndItsEntries() {
        things.put(key("a", "before it was on", "until", soon));
        things.expireBy("until", true);
        Map.<String, Object>of(
                        "due",
                        soon,
                        "later",
                        soon + 600,
                        "text",
                        "" + soon,
                        "millis",
                        soon * 1_000,
                        "ancient",
                        soon - 6 * 365 * 86_400L,
                        "zero",
                        0)
                .forEach((sk, until) -> things.put(key("a", sk, "until", until)));
        instance.advance(Duration.ofMinutes(2));
        assertThat(text(things.all(null), "sk"))
                .containsExactly("ancient", "later", "millis", "text", "zero")
                .containsExactlyInAnyOrderElementsOf(text(things.all("BySk"), "sk"));
    }

    @Test
    void anExpiryThatIsPutOffOrTurnedOffDoesNotHappen() {
        things.expireBy("until", true);
        things.put(key("a", "1", "until", soon));
        things.put(key("a", "1", "until", soon + 600));
        instance.advance(Duration.ofMinutes(5));
        things.expireBy("until", false);
        instance.advance(Duration.ofDays(3));
        assertThat(things.all(null)).hasSize(1);
        things.expireBy("until", true);
        instance.advance(Duration.ofSeconds(2));
        assertThat(things.all(null)).isEmpty();
    }
}
