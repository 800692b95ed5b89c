package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsRequest;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.ShardIteratorType;
import software.amazon.awssdk.services.dynamodb.model.StreamRecord;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** The items that follow from a server's one stream, each of whose records must fit those before it. */
final class StreamReplica {
    private final Map<Map<String, AttributeValue>, Map<String, AttributeValue>> items = new HashMap<>();
    private String lastSequence;

    Collection<Map<String, AttributeValue>> catchUp(Launched server) {
        try (DynamoDbStreamsClient streams = server.streams()) {
            String arn = streams.listStreams().streams().get(0).streamArn();
            String shard = streams.describeStream(describe -> describe.streamArn(arn))
                    .streamDescription()
                    .shards()
                    .get(0)
                    .shardId();
            String start = streams.getShardIterator(get -> get.streamArn(arn)
                            .shardId(shard)
                            .shardIteratorType(
                                    lastSequence == null
                                            ? ShardIteratorType.TRIM_HORIZON
                                            : ShardIteratorType.AFTER_SEQUENCE_NUMBER)
                            .sequenceNumber(lastSequence))
                    .shardIterator();
            GetRecordsResponse page = streams.getRecords(get -> get.shardIterator(start));
            while (!page.records().isEmpty()) {
                page.records().forEach(record -> apply(record.dynamodb()));
                page = streams.getRecords(GetRecordsRequest.builder()
                        .shardIterator(page.nextShardIterator())
                        .build());
            }
        }
        return items.values();
    }

    private void apply(StreamRecord change) {
        Map<String, AttributeValue> before =
                change.hasNewImage() ? items.put(change.keys(), change.newImage()) : items.remove(change.keys());
        assertThat(before).isEqualTo(change.hasOldImage() ? change.oldImage() : null);
        lastSequence = change.sequenceNumber();
    }
}
