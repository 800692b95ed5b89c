package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.testkit.Clients;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class DefensiveRulesTest extends AdvisorTest {
    private static final Map<String, AttributeValue> KEY = key("a", "1");

    @BeforeEach
    void storeAnAccount() {
        start(table());
        things.put(key("a", "1", "balance", 10, "email", "old"));
    }

    @Test
    void twoReadersWhoEachSetACounterLoseAnUpdate() {
        repeat(2, reader -> things.get(KEY));
        repeat(2, writer -> things.update(KEY, "SET balance = :next", ":next", 11));
        assertFinds("lost-update", WARNING, null, "pk = a, sk = 1", "'balance'");
    }

    @Test
    void twoReadersWhoEachPutTheItemBackLoseAnUpdate() {
        repeat(2, reader -> things.get(KEY));
        things.put(key("a", "1", "balance", 10, "email", "new"));
        things.put(key("a", "1", "balance", 5, "email", "old"));
        assertFinds("lost-update", WARNING, null, "'email'");
    }

    @Test
    void atomicConditionalSeparateAndInformedWritesLoseNothing() {
        List<IntConsumer> writers = List.of(
                writer -> things.update(KEY, "SET balance = balance + :one", ":one", 1),
                writer -> things.update(KEY, "SET f" + writer + " = :one", ":one", 1),
                writer -> client.putItem(put -> put.tableName(TABLE)
                        .item(key("a", "1", "balance", writer))
                        .conditionExpression("attribute_exists(pk)")),
                writer -> {
                    things.update(KEY, "SET balance = :next", ":next", 20 + writer);
                    things.get(KEY);
                });
        for (IntConsumer writer : writers) {
            repeat(2, reader -> things.get(KEY));
            repeat(2, writer);
        }
        assertQuiet("lost-update");
    }

    @Test
    void aWriterWhoseReplyIsLostDoesNotRaceItself() {
        repeat(2, reader -> things.get(KEY));
        fixture.script("{'error':'InternalServerError','afterApplying':true}");
        things.update(KEY, "SET balance = :next", ":next", 11);
        assertQuiet("lost-update");
    }

    @Test
    void aPutIsBlindOnlyIfItReplacesADifferentItemWithoutACondition() {
        things.put(key("a", "1", "email", "old", "balance", 10));
        client.putItem(put ->
                put.tableName(TABLE).item(key("a", "1", "balance", 11)).conditionExpression("attribute_exists(pk)"));
        assertQuiet("blind-overwrite");
        things.put(KEY);
        assertThat(assertFinds("blind-overwrite", NOTE, null, "attribute_not_exists(pk)")
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aTightLoopAroundAThrottledCallHasNoBackoff() {
        retryEach(20, 5, attempt -> Duration.ZERO);
        assertFinds("retry-without-backoff", WARNING, null, "5 times or more with no growing pause");
    }

    @Test
    void aFixedPauseIsNoBackoff() {
        retryEach(3, 5, attempt -> Duration.ofMillis(200));
        assertFinds("retry-without-backoff", WARNING, null, "3 throttled requests");
    }

    @Test
    void aGrowingPauseAFewRetriesAndTheSdksOwnAreFine() {
        fixture.throttle(7);
        try (DynamoDbClient persistent = fixture.client(Clients.withoutPauses(
                AwsRetryStrategy.standardRetryStrategy().toBuilder().maxAttempts(8)))) {
            new Things(persistent).put(key("sdk", "1"));
        }
        retryEach(1, 6, attempt -> Duration.ofMillis(100L << attempt));
        retryEach(1, 4, attempt -> Duration.ZERO);
        assertQuiet("retry-without-backoff");
    }

    @Test
    void aClientThatAllowsOneAttemptHasRetriesOff() {
        assertQuiet("retries-off");
        turnRetriesOff();
        things.get(KEY);
        assertFinds("retries-off", NOTE, null, "1 call allowed a single attempt");
    }

    private void retryEach(int requests, int throttles, IntFunction<Duration> pause) {
        turnRetriesOff();
        repeat(requests, request -> {
            fixture.throttle(throttles);
            for (int attempt = 0; !tryPut(key("p" + request, "1")); attempt++) {
                pass(pause.apply(attempt));
            }
        });
    }
}
