package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.value;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.embedded.ScriptedFault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class OptimisticWritesTest {
    private static final Map<String, AttributeValue> KEY = key("account", "ada");

    @AutoClose
    private final World world = new World(table());

    private final OptimisticWrites writes = world.writes();

    @Test
    void appliesEachChangeOnceUnderEveryHazard() {
        World.underEveryHazard(table(), hazardous -> {
            OptimisticWrites accounts = hazardous.writes();
            for (String name : List.of("ada", "bob")) {
                Map<String, AttributeValue> key = key("account", name);
                assertThat(accounts.createIfAbsent(key)).isTrue();
                assertThat(accounts.createIfAbsent(key)).isFalse();
                for (int i = 0; i < 3; i++) {
                    AtomicBoolean raced = new AtomicBoolean();
                    accounts.update(key, item -> {
                        if (!raced.getAndSet(true)) {
                            accounts.createOrUpdate(key, OptimisticWritesTest::addOne);
                        }
                        addOne(item);
                    });
                }
                assertThat(accounts.delete(key, item -> true).orElseThrow()).containsEntry("n", n("6"));
                assertThat(accounts.delete(key, item -> true)).isEmpty();
            }
        });
    }

    @Test
    void losesNoUpdateAmongThreads() {
        OptimisticWrites patient = writes.withRetries(1_000, attempt -> Duration.ZERO);
        World.numbered(
                        4,
                        thread -> CompletableFuture.runAsync(() -> IntStream.range(0, 50)
                                .forEach(i -> patient.createOrUpdate(KEY, OptimisticWritesTest::addOne))))
                .forEach(CompletableFuture::join);
        assertThat(world.stored(KEY)).containsEntry("n", n("200")).containsEntry("version", n("200"));
        assertThat(world.stored(KEY).get("writeIds").s().split(" ", -1)).hasSize(Stamps.IDS_KEPT);
    }

    @Test
    void recognisesItsOwnWriteBeneathLaterOnes() {
        writes.createIfAbsent(KEY);
        overtakenBeforeItsRetry(ScriptedFault.lostReply(), 7).update(KEY, OptimisticWritesTest::addOne);
        assertThat(world.stored(KEY)).containsEntry("n", n("8"));
    }

    @Test
    void triesAgainWhenTheItemShowsThatItsWriteWasNotApplied() {
        writes.createIfAbsent(KEY);
        overtakenBeforeItsRetry(ScriptedFault.error("InternalServerError"), 7)
                .update(KEY, OptimisticWritesTest::addOne);
        assertThat(world.stored(KEY)).containsEntry("n", n("8"));
    }

    @Test
    void saysSoWhenItCannotTell() {
        writes.createIfAbsent(KEY);
        assertThatThrownBy(() ->
                        overtakenBeforeItsRetry(ScriptedFault.lostReply(), 8).update(KEY, OptimisticWritesTest::addOne))
                .isInstanceOf(UnknownOutcomeException.class);
        assertThat(world.stored(KEY)).containsEntry("n", n("9"));
    }

    @Test
    void isInNoDoubtAboutAWriteThatWasSentOnce() {
        writes.createIfAbsent(KEY);
        AtomicInteger rivals = new AtomicInteger(20);
        writes.update(KEY, item -> {
            while (rivals.getAndDecrement() > 0) {
                writes.update(KEY, OptimisticWritesTest::addOne);
            }
            addOne(item);
        });
        assertThat(world.stored(KEY)).containsEntry("n", n("21"));
    }

    @Test
    void recognisesItsOwnWriteWhenTheRetryMeetsATransaction() {
        world.hotpart.script(ScriptedFault.lostReply().on("PutItem"));
        world.hotpart.script(ScriptedFault.error("TransactionConflictException").on("PutItem"));
        writes.createOrUpdate(KEY, OptimisticWritesTest::addOne);
        assertThat(world.stored(KEY)).containsEntry("n", n("1"));
    }

    @Test
    void doesNotMistakeARecreatedItemForTheOneItRead() {
        writes.createIfAbsent(key("account", "ada", "n", 100));
        writes.update(KEY, item -> {
            if (item.containsKey("n")) {
                writes.delete(KEY, old -> true);
                writes.createIfAbsent(KEY);
            }
            addOne(item);
        });
        assertThat(world.stored(KEY)).containsEntry("n", n("1"));
    }

    @Test
    void aDeleteTestsTheItemAgainAfterAChange() {
        writes.createIfAbsent(KEY);
        assertThat(writes.delete(
                        KEY,
                        item -> !item.containsKey("n")
                                && writes.update(KEY, OptimisticWritesTest::addOne)
                                        .isPresent()))
                .isEmpty();
        assertThat(world.stored(KEY)).isNotEmpty();
    }

    @Test
    void givesUpWithNothingWritten() {
        writes.createIfAbsent(KEY);
        assertThatThrownBy(() -> writes.update(KEY, item -> {
                    writes.update(KEY, OptimisticWritesTest::addOne);
                    item.put("mine", value(true));
                }))
                .isInstanceOf(ContentionException.class);
        assertThat(world.stored(KEY)).containsEntry("n", n("10")).doesNotContainKey("mine");
    }

    @Test
    void adoptsItemsThatOtherCodeWrote() {
        world.fill(List.of(key("account", "ada", "version", "beta")));
        assertThatThrownBy(() -> writes.update(KEY, OptimisticWritesTest::addOne))
                .hasMessageContaining("withAttributes");
        assertThat(writes.withAttributes("v", "w").update(KEY, OptimisticWritesTest::addOne))
                .contains(world.stored(KEY));
        assertThat(world.stored(KEY)).containsEntry("version", value("beta")).containsEntry("v", n("1"));
    }

    @Test
    void writesNothingForNoItemNoChangeOrAnotherKey() {
        assertThat(writes.update(KEY, OptimisticWritesTest::addOne)).isEmpty();
        writes.createIfAbsent(KEY);
        world.hotpart
                .measure(() -> {
                    writes.update(KEY, item -> {});
                    assertThatThrownBy(() -> writes.update(KEY, item -> item.put("sk", value("bob"))))
                            .hasMessageContaining("cannot change an item's key");
                })
                .assertWriteUnitsAtMost(0);
    }

    private OptimisticWrites overtakenBeforeItsRetry(ScriptedFault fault, int rivals) {
        world.hotpart.script(fault.on("PutItem"));
        return world.writes(world.clientThatAfterEachReply((request, status) -> {
            for (int i = 0; status == 500 && i < rivals; i++) {
                writes.update(KEY, OptimisticWritesTest::addOne);
            }
        }));
    }

    private static void addOne(Map<String, AttributeValue> item) {
        item.put("n", value(Integer.parseInt(item.getOrDefault("n", n("0")).n()) + 1));
    }
}
