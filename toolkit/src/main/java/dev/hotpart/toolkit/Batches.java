package dev.hotpart.toolkit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * Batches of any size on one table.
 *
 * <pre>{@code
 * Batches orders = Batches.of(dynamo, "Orders");
 * orders.put(tenThousandItems);
 * }</pre>
 *
 * <p>Work goes out in the largest calls that DynamoDB takes, one at a time. What comes back unprocessed is sent again
 * after a growing, jittered pause. A batch is not a transaction: one that fails may be partly done, and its exception
 * says which part.
 */
public final class Batches {
    private static final int WRITES_PER_CALL = 25;
    private static final int KEYS_PER_CALL = 100;

    /** DynamoDB takes 16 MB of JSON. This leaves room for what surrounds the items. */
    private static final long BYTES_PER_CALL = 16_000_000;

    private final DynamoDbClient client;
    private final String table;
    private final Schemas schemas;
    private final Retries retries;

    private Batches(DynamoDbClient client, String table, Schemas schemas, Retries retries) {
        this.client = client;
        this.table = table;
        this.schemas = schemas;
        this.retries = retries;
    }

    /** Batches on the table of this name. */
    public static Batches of(DynamoDbClient client, String table) {
        return new Batches(requireNonNull(client), requireNonNull(table), new Schemas(client), Retries.DEFAULT);
    }

    /**
     * A copy that gives up once this many calls in a row have got nothing done. The default is 10, with pauses of up to
     * 25 ms that double to 2 s.
     */
    public Batches withRetries(int attempts, BackoffStrategy backoff) {
        return new Batches(client, table, schemas, new Retries(attempts, backoff));
    }

    /** Puts the items, as {@link #write} does. */
    public void put(Collection<? extends Map<String, AttributeValue>> items) {
        write(items.stream()
                .map(item ->
                        WriteRequest.builder().putRequest(put -> put.item(item)).build())
                .toList());
    }

    /** Deletes the items that have these keys, as {@link #write} does. */
    public void delete(Collection<? extends Map<String, AttributeValue>> keys) {
        write(keys.stream()
                .map(key -> WriteRequest.builder()
                        .deleteRequest(delete -> delete.key(key))
                        .build())
                .toList());
    }

    /**
     * Makes the writes. Of several to one key only the last is sent, which gives the same result as making them in
     * order.
     *
     * @throws IllegalArgumentException if a write lacks its key; nothing has been sent
     * @throws UnfinishedWritesException if some are not known to be done
     */
    public void write(Collection<WriteRequest> writes) {
        if (writes.isEmpty()) {
            return;
        }
        List<String> keyNames = schemas.keyOf(table);
        Map<Key, WriteRequest> latest = new LinkedHashMap<>();
        writes.forEach(write -> latest.put(Key.of(subjectOf(write), keyNames), write));
        Run<WriteRequest> run = new Run<>(
                latest.values(),
                chunk -> client
                        .batchWriteItem(request -> request.requestItems(Map.of(table, chunk)))
                        .unprocessedItems()
                        .values()
                        .stream()
                        .flatMap(List::stream)
                        .toList());
        try {
            run.finish(WRITES_PER_CALL, write -> WireSize.of(subjectOf(write)));
        } catch (SdkException e) {
            throw new UnfinishedWritesException(table, run.remaining(), run.inDoubt, e);
        }
    }

    /** Reads whole items with eventual consistency, as {@link #get(KeysAndAttributes)} does. */
    public List<Map<String, AttributeValue>> get(Collection<? extends Map<String, AttributeValue>> keys) {
        return get(KeysAndAttributes.builder().keys(keys).build());
    }

    /**
     * Reads items, with a projection expression or strong consistency if the request has them.
     *
     * @return each item that exists, once, in the order of the keys
     * @throws UnfinishedReadsException if some keys were not read
     */
    public List<Map<String, AttributeValue>> get(KeysAndAttributes request) {
        if (request.hasAttributesToGet()) {
            throw new IllegalArgumentException("Use a ProjectionExpression in place of the legacy AttributesToGet");
        }
        if (request.keys().isEmpty()) {
            return List.of();
        }
        List<String> keyNames = schemas.keyOf(table);
        KeyedProjection projection =
                KeyedProjection.of(request.projectionExpression(), request.expressionAttributeNames(), keyNames);
        Map<Key, Map<String, AttributeValue>> keys = new LinkedHashMap<>();
        request.keys().forEach(key -> keys.putIfAbsent(Key.of(key, keyNames), key));
        Map<Key, Map<String, AttributeValue>> found = new HashMap<>();
        Run<Map<String, AttributeValue>> run = new Run<>(keys.values(), chunk -> {
            KeysAndAttributes part = request.copy(copy -> copy.keys(chunk)
                    .projectionExpression(projection.expression())
                    .expressionAttributeNames(projection.names()));
            BatchGetItemResponse reply = client.batchGetItem(batch -> batch.requestItems(Map.of(table, part)));
            reply.responses().values().stream()
                    .flatMap(List::stream)
                    .forEach(item -> found.put(Key.of(item, keyNames), projection.narrow(item)));
            return reply.unprocessedKeys().values().stream()
                    .flatMap(left -> left.keys().stream())
                    .toList();
        });
        try {
            run.finish(KEYS_PER_CALL, WireSize::of);
        } catch (SdkException e) {
            throw new UnfinishedReadsException(table, run.remaining(), inOrder(keys.keySet(), found), e);
        }
        return inOrder(keys.keySet(), found);
    }

    private static List<Map<String, AttributeValue>> inOrder(
            Set<Key> keys, Map<Key, Map<String, AttributeValue>> found) {
        return keys.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    private static Map<String, AttributeValue> subjectOf(WriteRequest write) {
        if ((write.putRequest() == null) == (write.deleteRequest() == null)) {
            throw new IllegalArgumentException("A write must be either a put or a delete");
        }
        return write.putRequest() != null
                ? write.putRequest().item()
                : write.deleteRequest().key();
    }

    /** One batch in progress. It tracks what is left, for the exception if the batch fails. */
    private final class Run<T> {
        private final Deque<T> unsent;
        private final UnaryOperator<List<T>> call;
        private List<T> chunk = List.of();
        private List<T> inDoubt = List.of();

        /** @param call sends a chunk, and returns what was left unprocessed */
        Run(Collection<T> work, UnaryOperator<List<T>> call) {
            this.unsent = new ArrayDeque<>(work);
            this.call = call;
        }

        void finish(int perCall, ToLongFunction<T> wireSize) {
            while (!unsent.isEmpty()) {
                chunk = nextChunk(perCall, wireSize);
                finishChunk();
            }
        }

        List<T> remaining() {
            return Stream.concat(chunk.stream(), unsent.stream()).toList();
        }

        /** Never empty: what is too large even alone is sent, for DynamoDB to refuse. */
        private List<T> nextChunk(int perCall, ToLongFunction<T> wireSize) {
            List<T> next = new ArrayList<>();
            long bytes = 0;
            while (next.size() < perCall && !unsent.isEmpty()) {
                bytes += wireSize.applyAsLong(unsent.element());
                if (bytes > BYTES_PER_CALL && !next.isEmpty()) {
                    break;
                }
                next.add(unsent.remove());
            }
            return List.copyOf(next);
        }

        private void finishChunk() {
            int fruitless = 0;
            for (int attempt = 1; !chunk.isEmpty(); attempt++) {
                retries.pauseBefore(attempt);
                int before = chunk.size();
                SdkException throttle = send();
                fruitless = chunk.size() < before ? 0 : fruitless + 1;
                if (fruitless == retries.attempts()) {
                    throw requireNonNullElse(throttle, SdkClientException.create("Everything came back unprocessed"));
                }
            }
        }

        /**
         * DynamoDB throws rather than return a whole chunk as unprocessed, so a throttling exception is returned for
         * the caller to retry.
         */
        private @Nullable SdkException send() {
            try {
                chunk = call.apply(chunk);
                inDoubt = inDoubt.isEmpty() ? inDoubt : chunk;
                return null;
            } catch (SdkException e) {
                inDoubt = Retries.mayHaveApplied(e) ? chunk : inDoubt;
                if (e instanceof AwsServiceException refusal && refusal.isThrottlingException()) {
                    return e;
                }
                throw e;
            }
        }
    }
}
