package dev.hotpart.core.engine;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.capacity.Capacity;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.core.capacity.Throttled;
import dev.hotpart.core.time.Timeline;
import java.util.List;

/**
 * Asks the capacity model whether work may run, and charges for it. Where throttling is not enforced, it only notes
 * what would have been refused.
 */
final class Meter {
    private final Capacity capacity;
    private final boolean enforced;
    private final Timeline timeline;

    Meter(Capacity capacity, boolean enforced, Timeline timeline) {
        this.capacity = capacity;
        this.enforced = enforced;
        this.timeline = timeline;
    }

    List<Throttle> refusals(Exchange exchange, List<Charge> charges) {
        return exchange.isApplication() ? capacity.refusals(charges, timeline.now()) : List.of();
    }

    boolean stops(List<Throttle> throttles) {
        return enforced && !throttles.isEmpty();
    }

    /**
     * Returns why production would have refused the work.
     *
     * @throws Throttled if it is refused here too
     */
    List<Throttle> admit(Exchange exchange, Intent intent, List<Charge> charges) {
        List<Throttle> throttles = refusals(exchange, charges);
        if (stops(throttles)) {
            exchange.record(Access.without(intent, Access.Result.THROTTLED, throttles));
            throw new Throttled(throttles);
        }
        return throttles;
    }

    /**
     * Work that production would have refused is billed, but spends no tokens, so the buckets stay as they would be.
     */
    void settle(Exchange exchange, Access access) {
        if (access.throttles().isEmpty() && exchange.isApplication()) {
            capacity.consume(access.charges(), timeline.now());
        }
        exchange.record(access);
    }
}
