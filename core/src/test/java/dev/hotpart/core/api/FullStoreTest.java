package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.addGsi;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.store.MemoryStore;
import dev.hotpart.core.table.Table;
import dev.hotpart.testkit.ShardIterators;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

class FullStoreTest {
    private static final String FULL = "HotpartMemoryFullException";

    @AutoClose
    final EngineFixture instance = new EngineFixture(EngineFixture.settings().store(() -> new MemoryStore(1 << 20)));

    final DynamoDbClient client = instance.client();
    final Things things = new Things(client);

    @Test
    void aTransactionIsRefusedWholeWithItsIndexEntriesAndItsToken() {
        instance.create(table().gsi("Copy", "sk", "ALL"));
        TransactWriteItem[] puts = IntStream.range(0, 100)
                .mapToObj(i -> Things.putAction(sized("t", "s" + i, 3_000)))
                .toArray(TransactWriteItem[]::new);
        Runnable transaction = () ->
                client.transactWriteItems(write -> write.transactItems(puts).clientRequestToken("once"));
        things.put(sized("big", "1", 300_000));

        assertFails(transaction::run, FULL, "may take 1 MB, so nothing was written");
        assertThat(things.all(null)).hasSize(1);
        assertThat(things.all("Copy")).hasSize(1);

        things.delete(key("big", "1"));
        transaction.run();
        assertThat(things.all("Copy")).hasSize(100);
    }

    @Test
    void aFullStoreStillReadsReplacesAndDeletes() {
        instance.create(table());
        int items = fill();

        things.put(sized("0", "1", 1_000));
        assertFails(() -> things.put(sized("0", "1", 3_000)), FULL, "");
        assertThat(things.all(null)).hasSize(items);

        things.delete(key("1", "1"));
        things.put(sized("new", "1", 1_000));
    }

    @Test
    void aBatchSaysWhichOfItsItemsFoundNoRoom() {
        instance.create(table());
        List<WriteRequest> puts = IntStream.range(0, 5)
                .mapToObj(i -> Things.putRequest(sized("b", "s" + i, 300_000)))
                .toList();

        List<WriteRequest> left = things.write(puts).unprocessedItems().get(TABLE);

        assertThat(left).isEqualTo(puts.subList(3, 5));
        assertFails(() -> things.write(left), FULL, "memory is full");
        assertThat(things.all(null)).hasSize(3);
    }

    @Test
    void deletesAndExpiryGoOnThoughTheirStreamRecordsTakeRoom() {
        instance.create(table().stream(StreamViewType.OLD_IMAGE));
        things.expireBy("until", true);
        things.put(key("expiring", "1", "until", EngineFixture.START.getEpochSecond() + 600));
        int items = fill();

        IntStream.range(0, items).forEach(i -> things.delete(key("" + i, "1")));
        instance.advance(Duration.ofHours(1));

        assertThat(things.all(null)).isEmpty();
    }

    @Test
    void aClosedStreamIsTrimmedEarlyOnlyOnceItsRoomIsNeededAndItsReaderIsTold() {
        instance.create(table().stream(StreamViewType.NEW_AND_OLD_IMAGES));
        things.put(sized("a", "1", 100_000));
        assertFails(
                () -> IntStream.range(0, 10).forEach(i -> things.update(key("a", "1"), "ADD n :n", ":n", 1)), FULL, "");
        DynamoDbStreamsClient streams = instance.streams();
        String arn = things.describe().latestStreamArn();
        String oldest = ShardIterators.atOldestRecord(streams, arn);

        client.deleteTable(delete -> delete.tableName(TABLE));
        instance.create(table());
        assertThat(streams.getRecords(get -> get.shardIterator(oldest)).records())
                .hasSize(5);

        things.put(sized("a", "1", 400_000));
        assertFails(() -> streams.getRecords(get -> get.shardIterator(oldest)), "TrimmedDataAccessException", "");
    }

    @Test
    void anIndexThatFindsNoRoomIsFinishedOnceThereIsSome() {
        instance.create(table());
        int items = fill();

        client.updateTable(addGsi("Keys", "sk", "KEYS_ONLY"));
        assertThat(things.describe().globalSecondaryIndexes().get(0).indexStatus())
                .hasToString("CREATING");
        IntStream.range(100, items).forEach(i -> things.delete(key("" + i, "1")));
        instance.advance(Duration.ofMinutes(1));

        assertThat(things.all("Keys")).hasSize(100);
    }

    @Test
    void theModelOfTablesHasALimitToo() {
        instance.create(table().provisioned(100_000_000, 100_000_000));
        Table absurd = instance.engine().catalog().tables().get(0);
        Capacity capacity = new Capacity(Model.DEFAULT, 50_000);

        capacity.configure(absurd, 0);

        assertThat(capacity.limiter(absurd, absurd).partitionStarts()).hasSize(128);
        assertThatThrownBy(capacity::checkRoom).hasMessageContaining("no more than these 1 tables");
        capacity.forget(absurd);
        capacity.checkRoom();
    }

    /** Returns how many items it took. */
    private int fill() {
        AtomicInteger items = new AtomicInteger();
        assertFails(
                () -> IntStream.range(0, 2_000).forEach(i -> {
                    things.put(sized("" + i, "1", 1_000));
                    items.incrementAndGet();
                }),
                FULL,
                "memory is full");
        return items.get();
    }
}
