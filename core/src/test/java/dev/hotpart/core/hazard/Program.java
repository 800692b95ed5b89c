package dev.hotpart.core.hazard;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** For each hazard, a small program that expects too much of DynamoDB, and the same program with due care. */
enum Program {
    LISTS_A_COLLECTION(Hazard.SHORT_PAGES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            keys().forEach(things::put);
            QueryRequest query = QueryRequest.builder()
                    .tableName(TABLE)
                    .keyConditionExpression("pk = :a")
                    .expressionAttributeValues(item(":a", "a"))
                    .consistentRead(true)
                    .build();
            assertThat(
                            careful
                                    ? things.client().queryPaginator(query).items()
                                    : things.client().query(query).items())
                    .hasSize(COUNT);
        }
    },
    WRITES_A_BATCH(Hazard.PARTIAL_BATCHES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            List<WriteRequest> left = keys().stream().map(Things::putRequest).toList();
            for (int sends = careful ? 3 : 1; sends > 0 && left != null; sends--) {
                left = things.write(left).unprocessedItems().get(TABLE);
            }
            assertThat(keys()).allMatch(key -> !things.get(key).isEmpty());
        }
    },
    READS_ITS_WRITE(Hazard.STALE_READS) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            things.put(key("a", "1"));
            assertThat(things.get(key("a", "1"), careful).hasItem()).isTrue();
        }
    },
    FINDS_ITS_WRITE_IN_A_GSI(Hazard.INDEX_LAG) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            things.put(key("a", "1", "g", "x"));
            assertThat(IntStream.range(0, careful ? 4 : 1)
                            .anyMatch(poll -> !things.all("ByG").isEmpty()))
                    .isTrue();
        }
    },
    WRITES_WITH_RETRIES_OFF(Hazard.THROTTLES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            keys().forEach((careful ? things : new Things(instance.client()))::put);
        }
    },
    TRANSACTS(Hazard.CONFLICTS) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            for (int i = 0; i < COUNT; i++) {
                increment(things, careful);
            }
            assertThat(things.get(key("a", "1"))).containsEntry("n", n("" + COUNT));
        }
    },
    COUNTS(Hazard.LOST_REPLIES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            for (int i = 0; i < COUNT; i++) {
                if (careful) {
                    increment(things, true);
                } else {
                    things.update(key("a", "1"), "ADD n :one", ":one", 1);
                }
            }
            assertThat(things.get(key("a", "1"))).containsEntry("n", n("" + COUNT));
        }
    },
    TRUSTS_EXPIRY(Hazard.LATE_TTL) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            things.expireBy("until", true);
            things.put(key("session", "1", "until", instance.now().getEpochSecond() + 60));
            instance.advance(Duration.ofHours(47));
            AttributeValue until = things.get(key("session", "1")).get("until");
            assertThat(until == null
                            || (careful
                                    && Long.parseLong(until.n())
                                            < instance.now().getEpochSecond()))
                    .as("signed out")
                    .isTrue();
        }
    },
    CLAIMS_NAMES(Hazard.LOST_CONDITIONAL_REPLIES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            keys().forEach(key -> things.client()
                    .updateItem(claim -> claim.tableName(TABLE)
                            .key(key)
                            .updateExpression("SET claimant = :me")
                            .expressionAttributeValues(item(":me", "me"))
                            .conditionExpression(
                                    "attribute_not_exists(claimant)" + (careful ? " OR claimant = :me" : ""))));
        }
    },
    WRITES_BESIDE_A_TRANSACTION(Hazard.WRITE_CONFLICTS) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            increment(things, true);
            Runnable label = () -> things.update(key("a", "1"), "SET label = :text", ":text", "new");
            try {
                label.run();
            } catch (TransactionConflictException conflict) {
                if (careful) {
                    label.run();
                }
            }
            assertThat(things.get(key("a", "1"))).containsKey("label");
        }
    },
    READS_A_BATCH_IN_ORDER(Hazard.SHUFFLED_BATCHES) {
        @Override
        void run(EngineFixture instance, Things things, boolean careful) {
            keys().forEach(things::put);
            List<Map<String, AttributeValue>> found = new ArrayList<>();
            for (List<Map<String, AttributeValue>> left = keys(); !left.isEmpty(); ) {
                BatchGetItemResponse reply = things.getAll(left, true);
                found.addAll(reply.responses().get(TABLE));
                left = reply.unprocessedKeys().isEmpty()
                        ? List.of()
                        : reply.unprocessedKeys().get(TABLE).keys();
            }
            if (careful) {
                found.sort(Comparator.comparing(keys()::indexOf));
            }
            assertThat(found).isEqualTo(keys());
        }
    };

    private static final int COUNT = 20;

    final Hazard hazard;

    Program(Hazard hazard) {
        this.hazard = hazard;
    }

    abstract void run(EngineFixture instance, Things things, boolean careful);

    private static List<Map<String, AttributeValue>> keys() {
        return IntStream.range(0, COUNT).mapToObj(i -> key("a", "" + i)).toList();
    }

    /** The SDK gives a transaction a token, so its own retries are safe. It does not retry a conflict. */
    private static void increment(Things things, boolean retriesConflicts) {
        try {
            things.transact(Things.updateAction(key("a", "1"), "ADD n :one", ":one", 1));
        } catch (TransactionCanceledException canceled) {
            if (!retriesConflicts
                    || !canceled.cancellationReasons().get(0).code().equals("TransactionConflict")) {
                throw canceled;
            }
            increment(things, false);
        }
    }
}
