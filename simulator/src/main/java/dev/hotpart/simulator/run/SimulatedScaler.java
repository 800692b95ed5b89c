package dev.hotpart.simulator.run;

import dev.hotpart.core.capacity.TargetTracking;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.table.Direction;
import org.jspecify.annotations.Nullable;

/** Feeds a dimension's consumption to {@link TargetTracking} minute by minute, and carries out what it decides. */
final class SimulatedScaler {
    private static final long MINUTE = StepChooser.MINUTE;

    private final Admission admission;
    private final Direction direction;
    private final TargetTracking.Policy policy;
    private final TargetTracking tracking;
    private TargetTracking.@Nullable Decision pending;
    private double unitsThisMinute;

    SimulatedScaler(Admission admission, TargetTracking.Policy policy, Model model) {
        this.admission = admission;
        this.direction = admission.dimension().direction();
        this.policy = policy;
        this.tracking = new TargetTracking(policy, model);
    }

    /** Whether the capacity would stay as it is, however long consumption went on at its present rate. */
    boolean isSettled() {
        double rate = admission.consumed();
        long capacity = admission.resource().provisioned(direction);
        boolean breaches = rate * 60 > policy.highThreshold(capacity)
                || (policy.scalesIn() && rate * 60 < policy.lowThreshold(capacity));
        return pending == null && (!breaches || policy.capacityFor(rate) == capacity);
    }

    long nextChange() {
        return pending == null ? Long.MAX_VALUE : pending.liveAt();
    }

    /** Of a long step, only the minutes that the alarms will still remember are replayed. */
    void observe(double unitsPerSecond, long from, long to) {
        long at = Math.max(from, (to / MINUTE - TargetTracking.MINUTES_TO_SCALE_IN) * MINUTE);
        while (at < to) {
            long end = Math.min(to, StepChooser.nextMinute(at));
            unitsThisMinute += unitsPerSecond * (double) (end - at) / 1_000;
            applyIfDue(end);
            if (end % MINUTE == 0) {
                closeMinute(end);
            }
            at = end;
        }
    }

    private void closeMinute(long end) {
        SimulatedResource resource = admission.resource();
        // Rounded, since floating-point error at a threshold would trip an alarm that whole calls would not.
        double units = Math.rint(unitsThisMinute * 1_000) / 1_000;
        unitsThisMinute = 0;
        TargetTracking.Decision decision =
                tracking.afterMinute(end, units, resource.provisioned(direction), resource.mayDecrease(end));
        if (decision != null) {
            resource.request(direction, decision.to(), end);
            pending = decision;
            applyIfDue(end);
        }
    }

    private void applyIfDue(long now) {
        if (pending != null && pending.liveAt() <= now) {
            admission.resource().provision(direction, pending.to(), now);
            pending = null;
        }
    }
}
