package dev.hotpart.mongodb;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.Things.checkAction;
import static dev.hotpart.testkit.Things.putAction;
import static dev.hotpart.testkit.Things.updateAction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.testkit.Items;
import dev.hotpart.testkit.Things;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;

/**
 * Concurrent work whose results show a lost, repeated, torn or skewed write. Each method is one step, for any thread.
 */
final class Workloads {
    private static final int ACCOUNTS = 6;

    private final Set<Long> countsClaimed = ConcurrentHashMap.newKeySet();
    private final AtomicLong additions = new AtomicLong();
    private final AtomicLong doubtfulAdditions = new AtomicLong();
    private final AtomicLong turns = new AtomicLong();
    private final Set<String> transfers = ConcurrentHashMap.newKeySet();

    Workloads(Things things) {
        things.put(key("counter", "0", "n", 0));
        IntStream.range(0, ACCOUNTS).forEach(i -> things.put(key("account" + i, "0", "balance", 0, "moves", 0)));
    }

    /** Read, add one, and write if unchanged. */
    void count(Things things) {
        long floor = countsClaimed.stream().max(Long::compare).orElse(0L);
        long seen = number(things.get(key("counter", "0")), "n");

        assertThat(seen).as("a strong read sees every acknowledged write").isGreaterThanOrEqualTo(floor);
        try {
            things.client()
                    .putItem(put -> put.tableName(TABLE)
                            .item(key("counter", "0", "n", seen + 1))
                            .conditionExpression("n = :seen")
                            .expressionAttributeValues(item(":seen", seen)));
            assertThat(countsClaimed.add(seen + 1))
                    .as("only one writer makes %d", seen + 1)
                    .isTrue();
        } catch (ConditionalCheckFailedException overtaken) {
            assertThat(number(things.get(key("counter", "0")), "n")).isGreaterThan(seen);
        }
    }

    /** Not idempotent, so a write that is applied twice shows. */
    void add(Things things) {
        doubtfulAdditions.incrementAndGet();
        things.update(key("sum", "0"), "ADD n :one", ":one", 1);
        doubtfulAdditions.decrementAndGet();
        additions.incrementAndGet();
    }

    void transfer(Things things) {
        int from = ThreadLocalRandom.current().nextInt(ACCOUNTS);
        String id = UUID.randomUUID().toString();
        things.transact(move(from, -7), move((from + 1) % ACCOUNTS, 7), putAction(key(id, "transfer")));
        transfers.add(id);
        assertThat(total(things, "balance")).isZero();
    }

    /** Each of a pair may be written only while the other is absent. */
    void skew(Things things) {
        long turn = turns.getAndIncrement();
        try {
            things.transact(
                    checkAction(key("pair" + (turn ^ 1), "skew"), "attribute_not_exists(pk)"),
                    putAction(key("pair" + turn, "skew", "pair", turn / 2)));
        } catch (TransactionCanceledException second) {
            assertThat(second.cancellationReasons().get(0).code()).isEqualTo("ConditionalCheckFailed");
        }
    }

    void verify(Things things) {
        List<Map<String, AttributeValue>> items =
                things.client().scanPaginator(scan -> scan.tableName(TABLE).consistentRead(true)).items().stream()
                        .toList();
        List<String> recorded = Items.text(withSortKey(items, "transfer"), "pk");

        assertThat(number(things.get(key("counter", "0")), "n")).isGreaterThanOrEqualTo(Collections.max(countsClaimed));
        assertThat(number(things.get(key("sum", "0")), "n"))
                .isBetween(additions.get(), additions.get() + doubtfulAdditions.get());
        assertThat(recorded).isNotEmpty().containsAll(transfers);
        assertThat(total(things, "balance")).isZero();
        assertThat(total(things, "moves")).isEqualTo(2L * recorded.size());
        assertThat(Items.text(withSortKey(items, "skew"), "pair")).isNotEmpty().doesNotHaveDuplicates();
    }

    private static List<Map<String, AttributeValue>> withSortKey(
            List<Map<String, AttributeValue>> items, String sortKey) {
        return items.stream().filter(item -> item.get("sk").s().equals(sortKey)).toList();
    }

    private static TransactWriteItem move(int account, int amount) {
        return updateAction(
                key("account" + account, "0"), "ADD balance :amount, moves :one", ":amount", amount, ":one", 1);
    }

    private static long total(Things things, String attribute) {
        List<TransactGetItem> gets = IntStream.range(0, ACCOUNTS)
                .mapToObj(i -> TransactGetItem.builder()
                        .get(get -> get.tableName(TABLE).key(key("account" + i, "0")))
                        .build())
                .toList();
        return things.client().transactGetItems(read -> read.transactItems(gets)).responses().stream()
                .mapToLong(response -> number(response.item(), attribute))
                .sum();
    }

    private static long number(Map<String, AttributeValue> item, String attribute) {
        return Long.parseLong(item.get(attribute).n());
    }
}
