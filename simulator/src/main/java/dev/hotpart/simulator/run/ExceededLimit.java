package dev.hotpart.simulator.run;

import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.simulator.workload.CapacityDimension;

/** A limit that the load exceeds, so that it throttles. */
public record ExceededLimit(CapacityDimension dimension, Limit limit) {
    public enum Limit {
        PARTITION(Throttle.Cause.KEY_RANGE),
        PROVISIONED(Throttle.Cause.PROVISIONED),
        /** What an on-demand table has scaled to so far. */
        WARM_THROUGHPUT(Throttle.Cause.KEY_RANGE),
        MAXIMUM(Throttle.Cause.MAXIMUM),
        QUOTA(Throttle.Cause.ACCOUNT);

        private final Throttle.Cause cause;

        Limit(Throttle.Cause cause) {
            this.cause = cause;
        }

        /** The limit on a whole table or GSI that gives this cause. */
        static Limit ofWhole(Throttle.Cause cause) {
            return switch (cause) {
                case PROVISIONED -> PROVISIONED;
                case KEY_RANGE -> WARM_THROUGHPUT;
                case MAXIMUM -> MAXIMUM;
                case ACCOUNT -> QUOTA;
            };
        }
    }

    /** What the caller is told, such as {@code IndexWriteKeyRangeThroughputExceeded}. */
    public String reason() {
        return limit.cause.reason(dimension.resource().isIndex(), dimension.direction());
    }
}
