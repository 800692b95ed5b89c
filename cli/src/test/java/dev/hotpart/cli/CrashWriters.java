package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/** Writers whose every step follows from its number, so that what a table should hold follows from how far they got. */
final class CrashWriters {
    private CrashWriters() {}

    /** Repeating the latest step changes nothing, so a writer carries on after a crash by repeating it. */
    abstract static class Writer {
        final String partition;
        int acknowledged;

        Writer(String partition) {
            this.partition = partition;
        }

        abstract void perform(DynamoDbClient client, int step);

        /** What the writer's partition holds after this many steps. */
        abstract Set<Map<String, AttributeValue>> itemsAfter(int steps);

        final void advance(DynamoDbClient client) {
            perform(client, acknowledged);
            acknowledged++;
        }

        final Map<String, AttributeValue> itemAt(int slot, int step) {
            return key(
                    partition,
                    "slot" + slot,
                    "step",
                    step,
                    "colour",
                    "c" + step % 7,
                    "pad",
                    "x".repeat(step % 13 * 300));
        }
    }

    /** Puts and deletes over a ring of keys. */
    static final class Plain extends Writer {
        private static final int SLOTS = 41;

        Plain(int number) {
            super("plain" + number);
        }

        @Override
        void perform(DynamoDbClient client, int step) {
            if (deletes(step)) {
                client.deleteItem(delete -> delete.tableName(TABLE).key(key(partition, "slot" + step % SLOTS)));
            } else {
                client.putItem(put -> put.tableName(TABLE).item(itemAt(step % SLOTS, step)));
            }
        }

        @Override
        Set<Map<String, AttributeValue>> itemsAfter(int steps) {
            return IntStream.range(Math.max(0, steps - SLOTS), steps)
                    .filter(step -> !deletes(step))
                    .mapToObj(step -> itemAt(step % SLOTS, step))
                    .collect(toSet());
        }

        private static boolean deletes(int step) {
            return step % 5 == 4;
        }
    }

    /** Rewrites three items and adds one to a counter that all such writers share, in a transaction with a token. */
    static final class Transacting extends Writer {
        static final Map<String, AttributeValue> COUNTER = key("shared", "counter");

        Transacting(int number) {
            super("transacting" + number);
        }

        @Override
        void perform(DynamoDbClient client, int step) {
            List<TransactWriteItem> actions = new ArrayList<>();
            itemsAt(step)
                    .forEach(item -> actions.add(TransactWriteItem.builder()
                            .put(put -> put.tableName(TABLE).item(item))
                            .build()));
            actions.add(TransactWriteItem.builder()
                    .update(add -> add.tableName(TABLE)
                            .key(COUNTER)
                            .updateExpression("ADD " + partition + " :one")
                            .expressionAttributeValues(item(":one", 1)))
                    .build());
            client.transactWriteItems(
                    request -> request.transactItems(actions).clientRequestToken(partition + "-" + step));
        }

        @Override
        Set<Map<String, AttributeValue>> itemsAfter(int steps) {
            return steps == 0 ? Set.of() : Set.copyOf(itemsAt(steps - 1));
        }

        private List<Map<String, AttributeValue>> itemsAt(int step) {
            return IntStream.range(0, 3).mapToObj(slot -> itemAt(slot, step)).toList();
        }
    }
}
