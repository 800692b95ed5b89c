package dev.hotpart.insight.contributor;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.memory.HeapShare;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.metrics.Minutes;
import dev.hotpart.insight.sketch.TopKeys;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top keys of each minute, for any number of separate rankings, called tracks. A finished minute keeps only its top
 * keys, and the oldest minutes are dropped when memory is short.
 *
 * @param <T> identifies a track
 */
final class KeyHistory<T> {
    static final int KEYS_COUNTED = 256;
    static final int KEYS_KEPT = 32;
    static final long MAX_BYTES = Math.min(32 << 20, HeapShare.HISTORY.bytes());

    /** Roughly what the objects around one key, or one minute, take. */
    private static final int OVERHEAD_BYTES = 200;

    private final class Slice {
        final T track;
        final long time = present;

        @Nullable
        TopKeys<List<Scalar>> counting = new TopKeys<>(KEYS_COUNTED, Ids::ofValues);

        @Nullable
        KeyMinute kept;

        int longestKey;
        long bytes;

        Slice(T track) {
            this.track = track;
        }

        void add(List<Scalar> key, double weight) {
            int length = 0;
            for (Scalar part : key) {
                length += part.size();
            }
            longestKey = Math.max(longestKey, length);
            requireNonNull(counting).add(key, weight);
            updateBytes(counting.size());
        }

        void close() {
            kept = read();
            counting = null;
            updateBytes(kept.top().size());
        }

        KeyMinute read() {
            return counting == null
                    ? requireNonNull(kept)
                    : new KeyMinute(time, counting.top(KEYS_KEPT), counting.total());
        }

        private void updateBytes(int keys) {
            long estimate = OVERHEAD_BYTES + (long) keys * (OVERHEAD_BYTES + longestKey);
            totalBytes += estimate - bytes;
            bytes = estimate;
        }
    }

    private final Map<T, Slice> open = new HashMap<>();
    private final Deque<Slice> byAge = new ArrayDeque<>();
    private long present;
    private long totalBytes;

    /** A call that ends after the next minute has begun counts towards that one. */
    synchronized void add(T track, long time, List<Scalar> key, double weight) {
        if (time >= Minutes.next(present)) {
            open.values().forEach(Slice::close);
            open.clear();
            present = Minutes.startOf(time);
        }
        open.computeIfAbsent(track, this::begin).add(key, weight);
        while (totalBytes > MAX_BYTES) {
            Slice oldest = byAge.remove();
            open.remove(oldest.track, oldest);
            totalBytes -= oldest.bytes;
        }
    }

    /** Oldest first. */
    synchronized List<KeyMinute> read(T track, long from, long to) {
        return byAge.stream()
                .filter(slice -> slice.time >= Minutes.startOf(from) && slice.time < to && slice.track.equals(track))
                .map(Slice::read)
                .toList();
    }

    synchronized void clear() {
        open.clear();
        byAge.clear();
        totalBytes = 0;
    }

    private Slice begin(T track) {
        Slice slice = new Slice(track);
        byAge.add(slice);
        return slice;
    }
}
