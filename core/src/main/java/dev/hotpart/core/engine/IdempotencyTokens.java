package dev.hotpart.core.engine;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.Cursor;
import dev.hotpart.core.store.FixedSpace;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.table.KeySchema;
import dev.hotpart.core.time.RecurringJob;
import dev.hotpart.core.time.Timeline;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of the last ten minutes' transactions. Each is a row, committed with its transaction: when it expires, the
 * request's fingerprint, and the size of each item, which a replay is charged for.
 */
final class IdempotencyTokens {
    private static final long LIFETIME_MILLIS = Duration.ofMinutes(10).toMillis();

    private final Store store;
    private final Timeline timeline;
    private final LongUnaryOperator pastTime;
    private final RecurringJob sweep;

    /** @param pastTime see {@link Timeline#pastTimeOf} */
    IdempotencyTokens(Store store, Timeline timeline, LongUnaryOperator pastTime) {
        this.pastTime = pastTime;
        this.store = store;
        this.timeline = timeline;
        this.sweep = new RecurringJob(timeline, this::deleteExpired);
    }

    /** Arranges to delete the tokens that the store already holds. */
    void resume() {
        if (!store.range(KeyRange.all(FixedSpace.TOKENS.id()), true, 1).isEmpty()) {
            sweep.runBy(timeline.now() + LIFETIME_MILLIS);
        }
    }

    RowKey rowOf(String namespace, Transactor.Token token) {
        return new RowKey(
                FixedSpace.TOKENS.id(),
                KeySchema.startOf(List.of(new StringValue(namespace), new StringValue(token.value()))));
    }

    /**
     * The item sizes of the transaction that used this token, or null if none has; the commit then depends on that.
     *
     * @throws ApiException if it came with a different request
     */
    @Nullable
    List<Integer> earlierUse(String namespace, Transactor.Token token, Commit commit) {
        RowKey key = rowOf(namespace, token);
        Row row = store.get(key);
        if (row == null || hasExpired(row)) {
            commit.expect(key, row);
            return null;
        }
        ByteBuffer stored = ByteBuffer.wrap(row.value().array()).position(Long.BYTES);
        byte[] fingerprint = new byte[token.fingerprint().length()];
        stored.get(fingerprint);
        if (!Bytes.wrap(fingerprint).equals(token.fingerprint())) {
            throw new ApiException(
                    ErrorType.IDEMPOTENT_PARAMETER_MISMATCH,
                    "Specified idempotent token was used with different request parameters within the idempotency window");
        }
        List<Integer> sizes = new ArrayList<>();
        while (stored.hasRemaining()) {
            sizes.add(stored.getInt());
        }
        return sizes;
    }

    void use(String namespace, Transactor.Token token, List<Integer> sizes, Commit commit) {
        long expiry = timeline.now() + LIFETIME_MILLIS;
        ByteBuffer stored = ByteBuffer.allocate(
                        Long.BYTES + token.fingerprint().length() + Integer.BYTES * sizes.size())
                .putLong(expiry)
                .put(token.fingerprint().array());
        sizes.forEach(stored::putInt);
        commit.put(rowOf(namespace, token), Bytes.wrap(stored.array()));
        sweep.runBy(expiry);
    }

    private void deleteExpired() {
        Cursor rows = new Cursor(store, KeyRange.all(FixedSpace.TOKENS.id()), true, Integer.MAX_VALUE);
        boolean anyLeft = false;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            RowKey key = new RowKey(FixedSpace.TOKENS.id(), row.position());
            anyLeft |= !hasExpired(row)
                    || !store.commit(new Commit().expect(key, row).delete(key));
        }
        if (anyLeft) {
            sweep.runBy(timeline.now() + LIFETIME_MILLIS);
        }
    }

    private boolean hasExpired(Row row) {
        long used = row.value().leadingLong() - LIFETIME_MILLIS;
        return pastTime.applyAsLong(used) + LIFETIME_MILLIS <= timeline.now();
    }
}
