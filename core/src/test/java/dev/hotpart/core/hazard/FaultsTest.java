package dev.hotpart.core.hazard;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    @AutoClose
    private final EngineFixture instance = new EngineFixture();

    private final Things things = new Things(instance.client());

    @BeforeEach
    void createTable() {
        instance.create(table());
    }

    @Test
    void theNthMatchingCallFailsAndOthersDoNotCount() {
        instance.script(
                "{'operation':'PutItem','table':'Things','key':{'pk':{'S':'a'}},'nth':2,'error':'InternalServerError'}");
        things.put(key("a", "1"));
        things.put(key("b", "1"));
        things.get(key("a", "1"));
        assertFails(() -> things.put(key("a", "2")), "InternalServerError", "Internal server error");
        things.put(key("a", "3"));
        assertThat(text(things.query("pk", "a", query -> {}).items(), "sk")).containsExactly("1", "3");
    }

    @Test
    void aFaultCanStrikeAfterTheWriteIsApplied() {
        instance.script("{'error':'InternalServerError','afterApplying':true}");
        assertFails(() -> things.put(key("a", "1")), "InternalServerError", "");
        assertThat(things.get(key("a", "1"))).isNotEmpty();
    }

    @Test
    void aScriptedCancellationBlamesTheMatchingAction() {
        instance.script("{'key':{'pk':{'S':'b'}},'error':'TransactionCanceledException'}");
        assertFails(
                () -> things.transact(Things.putAction(key("a", "1")), Things.putAction(key("b", "1"))),
                "TransactionCanceledException",
                "[None, TransactionConflict]");
    }

    @Test
    void latencyIsAddedForAsManyCallsAsAsked() {
        instance.script("{'latencyMillis':60000,'times':2}");
        assertThat(IntStream.range(0, 3).mapToObj(i -> {
                    // A raw call does not wait out the latency.
                    instance.raw("Scan", "{\"TableName\":\"Things\"}");
                    return Duration.ofNanos(instance.lastCall().latencyNanos()).toMinutes();
                }))
                .containsExactly(1L, 1L, 0L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{} | needs an 'error'",
                "{'eror':'x'} | Unknown member 'eror'",
                "{'operation':'Put','latencyMillis':1} | no operation named 'Put'",
                "{'error':'Oops'} | enum value set"
            })
    void aScriptThatMakesNoSenseIsRefused(String json, String why) {
        assertThatThrownBy(() -> instance.script(json)).hasMessageContaining(why);
    }
}
