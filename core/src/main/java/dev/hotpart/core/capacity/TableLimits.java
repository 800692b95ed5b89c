package dev.hotpart.core.capacity;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Throughput;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The limits on one direction of a whole table or GSI, as opposed to those of its partitions. */
final class TableLimits {
    private final Model model;
    private final Direction direction;
    private final Peak peak;
    private final Map<Throttle.Cause, TokenBucket> buckets = new EnumMap<>(Throttle.Cause.class);
    private long level;

    TableLimits(Model model, Direction direction) {
        this.model = model;
        this.direction = direction;
        this.peak = new Peak(model.whole(Setting.ON_DEMAND_PEAK_AGE));
    }

    void configure(Throughput throughput, long now) {
        boolean onDemand = throughput.onDemand();
        level = Math.max(level, throughput.warm().of(direction));
        limit(Throttle.Cause.PROVISIONED, throughput.provisioned().of(direction), Setting.TABLE_BURST, now);
        limit(Throttle.Cause.MAXIMUM, throughput.maximum().of(direction), Setting.MAXIMUM_THROUGHPUT_BURST, now);
        limit(Throttle.Cause.KEY_RANGE, onDemand ? level : 0, Setting.PARTITION_BURST, now);
        limit(
                Throttle.Cause.ACCOUNT,
                onDemand ? model.whole(Setting.TABLE_QUOTA_UNITS) : 0,
                Setting.PARTITION_BURST,
                now);
    }

    /** The rate that it is warm for. */
    long level() {
        return level;
    }

    /** Raises an on-demand level to twice the previous peak, and returns whether that changed it. */
    boolean scale(long now) {
        long doubled = Math.min((long) (2 * peak.unitsPerSecond(now)), model.whole(Setting.TABLE_QUOTA_UNITS));
        if (doubled <= level) {
            return false;
        }
        level = doubled;
        return true;
    }

    /** Of several limits that are reached, the one that scaling cannot lift is named. */
    Throttle.@Nullable Cause refusal(long now, long graceMillis) {
        Throttle.Cause refusal = null;
        for (Map.Entry<Throttle.Cause, TokenBucket> limit : buckets.entrySet()) {
            if (!limit.getValue().admits(now, graceMillis)) {
                refusal = limit.getKey();
            }
        }
        return refusal;
    }

    void consume(double units, long now) {
        for (TokenBucket bucket : buckets.values()) {
            bucket.debit(units, now);
        }
        if (!buckets.containsKey(Throttle.Cause.PROVISIONED)) {
            peak.record(units, now);
        }
    }

    Supply supply(long graceMillis, long from, long to) {
        Supply least = new Supply(Double.POSITIVE_INFINITY, Throttle.Cause.PROVISIONED);
        for (Map.Entry<Throttle.Cause, TokenBucket> limit : buckets.entrySet()) {
            double rate = limit.getValue().supply(graceMillis, from, to);
            least = rate <= least.unitsPerSecond() ? new Supply(rate, limit.getKey()) : least;
        }
        return least;
    }

    void consume(double unitsPerSecond, long from, long to) {
        for (TokenBucket bucket : buckets.values()) {
            bucket.drain(unitsPerSecond, from, to);
        }
        if (!buckets.containsKey(Throttle.Cause.PROVISIONED)) {
            peak.record(unitsPerSecond, from, to);
        }
    }

    long debtMillis(long now) {
        return buckets.values().stream()
                .mapToLong(bucket -> bucket.debtMillis(now))
                .max()
                .orElse(0);
    }

    private void limit(Throttle.Cause cause, long rate, Setting depth, long now) {
        if (rate <= 0) {
            buckets.remove(cause);
            return;
        }
        boolean full = cause != Throttle.Cause.PROVISIONED || model.isOn(Setting.TABLE_BURST_STARTS_FULL);
        buckets.computeIfAbsent(cause, unused -> new TokenBucket((double) rate, model.whole(depth), full, now))
                .setRate((double) rate, now);
    }
}
