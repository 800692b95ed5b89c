package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hotpart.testkit.Things;
import dev.hotpart.testkit.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;

class TransactionsTest extends ApiTest {
    @BeforeEach
    void createTable() {
        instance.create(table());
    }

    @Test
    void aCancellationGivesAReasonForEachActionInOrderAndWritesNothing() {
        things.put(key("a", "2"));
        TransactionCanceledException canceled = catchThrowableOfType(
                TransactionCanceledException.class,
                () -> things.transact(
                        Things.putAction(key("a", "1")),
                        Things.checkAction(key("a", "2"), "attribute_not_exists(pk)")));
        assertThat(canceled.cancellationReasons())
                .extracting(CancellationReason::code)
                .containsExactly("None", "ConditionalCheckFailed");
        assertThat(canceled.cancellationReasons().get(1).item()).isEqualTo(key("a", "2"));
        assertThat(things.all(null)).containsExactly(key("a", "2"));
    }

    @Test
    void theLimitsAreAHundredDistinctItemsAndFourMegabytes() {
        things.transact(puts(100, 100));
        assertInvalid(() -> things.transact(puts(101, 100)), "less than or equal to 100");
        assertInvalid(() -> things.transact(puts(11, 400_000)), "larger than 4 MB");
        assertInvalid(
                () -> things.transact(
                        Things.putAction(key("a", "1")), Things.checkAction(key("a", "1"), "attribute_exists(pk)")),
                "multiple operations on one item");
    }

    @Test
    void aTokenHoldsForTenMinutesAndOnlyForItsOwnRequest() {
        TransactWriteItemsRequest increment = TransactWriteItemsRequest.builder()
                .clientRequestToken("t")
                .transactItems(Things.updateAction(key("a", "1"), "ADD n :one", ":one", 1))
                .build();
        client.transactWriteItems(increment);
        instance.advance(Duration.ofMinutes(9));
        client.transactWriteItems(increment);
        assertFails(
                () -> client.transactWriteItems(increment.copy(other -> other.transactItems(puts(1, 100)))),
                "IdempotentParameterMismatchException",
                "different request");
        assertThat(things.get(key("a", "1"))).containsEntry("n", n("1"));
        instance.advance(Duration.ofMinutes(1));
        client.transactWriteItems(increment);
        assertThat(things.get(key("a", "1"))).containsEntry("n", n("2"));
    }

    @Test
    void concurrentTransfersAlwaysSumToTheSameTotal() {
        List<Map<String, AttributeValue>> accounts =
                IntStream.range(0, 4).mapToObj(i -> key("account" + i, "-")).toList();
        accounts.forEach(account -> things.update(account, "SET balance = :start", ":start", 100));
        List<TransactGetItem> all = accounts.stream()
                .map(account -> TransactGetItem.builder()
                        .get(get -> get.tableName(TABLE).key(account))
                        .build())
                .toList();
        Threads.together(5, thread -> {
            Random random = new Random(thread);
            for (int i = 0; i < 150; i++) {
                int from = random.nextInt(4);
                int amount = random.nextInt(50);
                if (thread < 3) {
                    things.transact(
                            Things.updateAction(accounts.get(from), "ADD balance :sum", ":sum", -amount),
                            Things.updateAction(
                                    accounts.get((from + random.nextInt(1, 4)) % 4),
                                    "ADD balance :sum",
                                    ":sum",
                                    amount));
                } else {
                    assertThat(client.transactGetItems(get -> get.transactItems(all)).responses().stream()
                                    .mapToInt(account -> Integer.parseInt(
                                            account.item().get("balance").n()))
                                    .sum())
                            .isEqualTo(400);
                }
            }
        });
    }

    @Test
    void twoTransactionsCannotEachRelyOnTheOthersAbsence() {
        Threads.together(
                2,
                thread -> IntStream.range(0, 150).forEach(round -> {
                    try {
                        things.transact(
                                Things.putAction(key("round" + round, "" + thread)),
                                Things.checkAction(
                                        key("round" + round, "" + (1 - thread)), "attribute_not_exists(pk)"));
                    } catch (TransactionCanceledException lost) {
                        assertThat(lost.cancellationReasons().get(1).code()).isEqualTo("ConditionalCheckFailed");
                    }
                }));
        assertThat(text(things.all(null), "pk")).hasSize(150).doesNotHaveDuplicates();
    }

    private static TransactWriteItem[] puts(int count, int bytes) {
        return IntStream.range(0, count)
                .mapToObj(i -> Things.putAction(sized("b", "" + i, bytes)))
                .toArray(TransactWriteItem[]::new);
    }
}
