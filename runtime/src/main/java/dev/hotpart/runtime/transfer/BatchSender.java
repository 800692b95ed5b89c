package dev.hotpart.runtime.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.item.KeyHash;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Place;
import dev.hotpart.formats.item.ItemRow;
import dev.hotpart.formats.item.RowSink;
import dev.hotpart.formats.item.TableKeys;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into batches and sends several at once. Each key always takes the same lane, and a lane has one batch
 * under way, so the last row for a key wins. Memory is bounded by two batches to a lane.
 */
final class BatchSender implements RowSink, AutoCloseable {
    private static final int MAX_REMEMBERED_KEYS = 250_000;

    private final class Lane {
        private @Nullable WriteBatch filling;
        private CompletableFuture<Void> underWay = CompletableFuture.completedFuture(null);

        void add(ItemRow row) {
            if (filling != null && !filling.hasRoomFor(row)) {
                send();
            }
            if (filling == null) {
                filling = new WriteBatch(endpoint, pace, progress, row.table());
            }
            filling.add(row);
        }

        void send() {
            await();
            WriteBatch full = filling;
            filling = null;
            if (full != null) {
                underWay = CompletableFuture.runAsync(full::send, threads == null ? Runnable::run : threads);
            }
        }

        void await() {
            try {
                underWay.join();
            } catch (CompletionException e) {
                hasFailed = true;
                throw e.getCause() instanceof RuntimeException failure ? failure : e;
            }
        }
    }

    private final Endpoint endpoint;
    private final UnitRateLimit pace;
    private final Progress progress;
    private final Predicate<String> admits;
    private final List<Lane> lanes;
    private final @Nullable ExecutorService threads;
    private final Set<Long> keyHashes = new HashSet<>();
    private @Nullable Place firstRepeat;
    private String reading = "";
    private long repeats;
    private boolean hasFailed;

    BatchSender(Endpoint endpoint, UnitRateLimit pace, int lanes, Progress progress, Predicate<String> admits) {
        this.endpoint = endpoint;
        this.pace = pace;
        this.progress = progress;
        this.admits = admits;
        this.lanes = Stream.generate(Lane::new).limit(lanes).toList();
        this.threads = lanes == 1 ? null : Executors.newFixedThreadPool(lanes);
    }

    @Override
    public void accept(ItemRow row) {
        if (!admits.test(row.table().table())) {
            return;
        }
        long place = KeyHash.of(row.key());
        // A key's 32-bit hash is too short for this, since keys in a large file would collide.
        long hash = (place << Integer.SIZE) + Objects.hash(row.table().table(), row.key());
        if (!row.isDelete()
                && (keyHashes.size() < MAX_REMEMBERED_KEYS ? !keyHashes.add(hash) : keyHashes.contains(hash))) {
            firstRepeat = requireNonNullElse(firstRepeat, row.place());
            repeats++;
        }
        lanes.get(Math.floorMod(place, lanes.size())).add(row);
    }

    @Override
    public void reject(BadFile problem) {
        progress.badRow(reading, problem);
    }

    @Override
    public void note(String note) {
        progress.note(note);
    }

    /** Says which table the coming rows are for, since one that is rejected cannot. */
    void expect(TableKeys table) {
        reading = table.table();
    }

    /** Returns once every row is written. */
    void flush() {
        if (hasFailed) {
            return;
        }
        lanes.forEach(Lane::send);
        lanes.forEach(Lane::await);
        if (firstRepeat != null) {
            progress.note(firstRepeat.say("this row has the key of an earlier one, and replaces it."
                    + (repeats > 1 ? " So do " + (repeats - 1) + " more." : "")));
        }
    }

    @Override
    public void close() {
        if (threads != null) {
            threads.shutdownNow();
        }
    }
}
