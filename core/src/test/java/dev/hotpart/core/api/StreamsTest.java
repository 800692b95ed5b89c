package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.testkit.Things;
import dev.hotpart.testkit.Threads;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.Identity;
import software.amazon.awssdk.services.dynamodb.model.OperationType;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.StreamRecord;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

class StreamsTest extends ApiTest {
    private final DynamoDbStreamsClient streams = instance.streams();
    private String arn;

    @ParameterizedTest
    @CsvSource({"KEYS_ONLY,false,false", "OLD_IMAGE,true,false", "NEW_IMAGE,false,true", "NEW_AND_OLD_IMAGES,true,true"
    })
    void eachViewKeepsItsImagesAndAWriteThatChangesNothingLeavesNoRecord(
            StreamViewType view, boolean hasOld, boolean hasNew) {
        create(view);
        things.put(key("a", "1", "n", 1));
        things.put(key("a", "1", "n", 1));
        things.put(key("a", "1", "n", 2));
        things.delete(key("a", "1"));
        things.delete(key("a", "1"));
        List<Record> records = read(iterator("TRIM_HORIZON", null)).records();
        assertThat(records).extracting(Record::eventNameAsString).containsExactly("INSERT", "MODIFY", "REMOVE");
        assertThat(records.get(1).dynamodb().keys()).isEqualTo(key("a", "1"));
        assertThat(records.get(1).dynamodb().oldImage()).isEqualTo(hasOld ? key("a", "1", "n", 1) : Map.of());
        assertThat(records.get(1).dynamodb().newImage()).isEqualTo(hasNew ? key("a", "1", "n", 2) : Map.of());
    }

    @Test
    void eachKindOfIteratorStartsInItsPlace() {
        create(StreamViewType.KEYS_ONLY);
        things.put(key("a", "1"));
        things.put(key("a", "2"));
        String second =
                read(iterator("TRIM_HORIZON", null)).records().get(1).dynamodb().sequenceNumber();
        String latest = iterator("LATEST", null);
        things.put(key("a", "3"));
        assertThat(sortKeys(iterator("AT_SEQUENCE_NUMBER", second))).containsExactly("2", "3");
        assertThat(sortKeys(iterator("AFTER_SEQUENCE_NUMBER", second)))
                .containsExactly("3")
                .isEqualTo(sortKeys(latest));
        instance.advance(Duration.ofMinutes(16));
        assertFails(() -> read(latest), "ExpiredIteratorException", "expired");
    }

    @Test
    void aReaderThatFallsADayBehindIsToldAndNeverSkips() {
        create(StreamViewType.KEYS_ONLY);
        things.put(key("a", "1"));
        instance.advance(Duration.ofHours(24).minusMinutes(1));
        things.put(key("a", "2"));
        String behind = iterator("TRIM_HORIZON", null);
        instance.advance(Duration.ofMinutes(2));
        assertFails(() -> read(behind), "TrimmedDataAccessException", "oldest stream record");
        assertThat(sortKeys(iterator("TRIM_HORIZON", null))).containsExactly("2");
    }

    @Test
    void aStreamOutlivesItsTableByADay() {
        create(StreamViewType.KEYS_ONLY);
        instance.advance(Duration.ofHours(5));
        things.put(key("a", "1"));
        client.deleteTable(delete -> delete.tableName(TABLE));
        instance.advance(Duration.ofHours(23));
        assertThat(read(iterator("TRIM_HORIZON", null)))
                .satisfies(
                        last -> assertThat(last.records()).hasSize(1),
                        last -> assertThat(last.nextShardIterator()).isNull());
        instance.advance(Duration.ofHours(1));
        assertThat(streams.listStreams().streams()).isEmpty();
    }

    @Test
    void anExpiredItemIsRemovedByTheService() {
        create(StreamViewType.OLD_IMAGE);
        things.expireBy("until", true);
        things.put(key("a", "1", "until", instance.now().getEpochSecond() + 60));
        instance.advance(Duration.ofSeconds(62));
        Record removal = read(iterator("TRIM_HORIZON", null)).records().get(1);
        assertThat(removal.eventName()).isEqualTo(OperationType.REMOVE);
        assertThat(removal.userIdentity())
                .isEqualTo(Identity.builder()
                        .type("Service")
                        .principalId("dynamodb.amazonaws.com")
                        .build());
    }

    @Test
    void replayingAStreamAsItIsWrittenRebuildsItsTable() {
        create(StreamViewType.NEW_AND_OLD_IMAGES);
        CountDownLatch writing = new CountDownLatch(3);
        Map<Map<String, AttributeValue>, Map<String, AttributeValue>> rebuilt = new HashMap<>();
        Threads.together(4, thread -> {
            if (thread == 0) {
                replay(writing, rebuilt);
                return;
            }
            try {
                writeAtRandom(new Random(thread));
            } finally {
                writing.countDown();
            }
        });
        assertThat(things.all(null)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rebuilt.values());
    }

    private void writeAtRandom(Random random) {
        for (int i = 0; i < 150; i++) {
            String pk = "p" + random.nextInt(6);
            switch (random.nextInt(3)) {
                case 0 -> things.delete(key(pk, "1"));
                case 1 -> things.update(key(pk, "1"), "ADD n :one", ":one", 1);
                default ->
                    things.transact(
                            Things.putAction(key(pk, "1", "n", i)),
                            Things.updateAction(key(pk, "2"), "ADD n :one", ":one", 1));
            }
        }
    }

    private void replay(CountDownLatch writing, Map<Map<String, AttributeValue>, Map<String, AttributeValue>> rebuilt) {
        String iterator = iterator("TRIM_HORIZON", null);
        for (boolean more = true; more; ) {
            more = writing.getCount() > 0;
            GetRecordsResponse page = read(iterator);
            for (Record record : page.records()) {
                StreamRecord change = record.dynamodb();
                assertThat(rebuilt.getOrDefault(change.keys(), Map.of())).isEqualTo(change.oldImage());
                rebuilt.compute(change.keys(), (key, old) -> change.hasNewImage() ? change.newImage() : null);
                more = true;
            }
            iterator = page.nextShardIterator();
        }
    }

    private void create(StreamViewType view) {
        instance.create(table().stream(view));
        arn = things.describe().latestStreamArn();
    }

    private String iterator(String type, String sequence) {
        String shard = streams.describeStream(describe -> describe.streamArn(arn))
                .streamDescription()
                .shards()
                .get(0)
                .shardId();
        return streams.getShardIterator(get -> get.streamArn(arn)
                        .shardId(shard)
                        .shardIteratorType(type)
                        .sequenceNumber(sequence))
                .shardIterator();
    }

    private GetRecordsResponse read(String iterator) {
        return streams.getRecords(get -> get.shardIterator(iterator));
    }

    private List<String> sortKeys(String iterator) {
        return text(
                read(iterator).records().stream()
                        .map(record -> record.dynamodb().keys())
                        .toList(),
                "sk");
    }
}
