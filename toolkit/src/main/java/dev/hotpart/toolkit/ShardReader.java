package dev.hotpart.toolkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** Reads one partition key ahead of a {@link Merge}, and knows where to resume after what has been taken from it. */
final class ShardReader {
    /** When a filter matches few items, one call's Limit grows to at most this multiple of the items scanned so far. */
    private static final int GROWTH = 4;

    /**
     * A pool thread's stack does not show who asked, so in a test Hotpart reads this thread's. It is never sent. The
     * SDK refuses a name that it has seen, as it would if two class loaders each had the toolkit.
     */
    private static final ExecutionAttribute<Thread> WAITING_THREAD =
            new ExecutionAttribute<>("HotpartWaitingThread-" + UUID.randomUUID());

    /** An item that has been read and not taken. */
    record Entry(Map<String, AttributeValue> item, Key sortKey) {}

    private final DynamoDbClient client;
    private final QueryRequest query;
    private final Schemas.Schema schema;
    private final Deque<Entry> ahead = new ArrayDeque<>();
    private Key position;
    private @Nullable Key lastEvaluated;
    private boolean ended;
    private long scanned;
    private long matched;
    private double units;

    ShardReader(DynamoDbClient client, QueryRequest query, Schemas.Schema schema, Key position) {
        this.client = client;
        AwsRequestOverrideConfiguration override = query.overrideConfiguration()
                .map(AwsRequestOverrideConfiguration::toBuilder)
                .orElseGet(AwsRequestOverrideConfiguration::builder)
                .putExecutionAttribute(WAITING_THREAD, Thread.currentThread())
                .build();
        this.query = query.copy(request -> request.overrideConfiguration(override));
        this.schema = schema;
        this.position = position;
    }

    /** Makes one call, sized to find this many items within a budget of units. Nothing may be waiting to be taken. */
    void read(long wanted, double budget) {
        QueryResponse reply = client.query(query.copy(request -> request.limit(limitFor(wanted, budget))
                .exclusiveStartKey(position.values().isEmpty() ? null : position.named(schema.key()))));
        reply.items().forEach(item -> ahead.add(new Entry(item, Key.of(item, schema.sort()))));
        ended = reply.lastEvaluatedKey().isEmpty();
        lastEvaluated = ended ? null : Key.of(reply.lastEvaluatedKey(), schema.key());
        scanned += reply.scannedCount();
        matched += reply.count();
        units += reply.consumedCapacity() == null ? 0 : reply.consumedCapacity().capacityUnits();
        skipFiltered();
    }

    boolean hasItem() {
        return !ahead.isEmpty();
    }

    /** Whether only another call can tell what comes next. */
    boolean isStarved() {
        return ahead.isEmpty() && !ended;
    }

    Key nextSortKey() {
        return ahead.getFirst().sortKey();
    }

    Entry take() {
        Entry entry = ahead.removeFirst();
        position = Key.of(entry.item(), schema.key());
        skipFiltered();
        return entry;
    }

    Key position() {
        return position;
    }

    double units() {
        return units;
    }

    private void skipFiltered() {
        if (ahead.isEmpty() && lastEvaluated != null) {
            position = lastEvaluated;
        }
    }

    private int limitFor(long wanted, double budget) {
        if (scanned == 0) {
            return (int) Math.min(wanted, Integer.MAX_VALUE);
        }
        double likely = Math.min(wanted * (scanned + 1.0) / (matched + 1), (double) Math.max(wanted, GROWTH * scanned));
        return (int) Math.max(1, Math.min(likely, budget * scanned / units));
    }
}
