package dev.hotpart.insight.rule;

import dev.hotpart.core.call.CallSite;
import dev.hotpart.insight.evidence.Observation;

/** A call that a later one may follow from. */
record EarlierCall(CallSite site, long serial, long time) {
    private static final long LONGEST_STEP_MILLIS = 30_000;

    static EarlierCall of(Observation seen) {
        return new EarlierCall(seen.site(), seen.serial(), seen.time());
    }

    /** False if the test is known to have made the two calls happen, one after the other. */
    boolean mayLeadTo(Observation later) {
        return site.mayShareStepWith(later.site()) && later.time() - time < LONGEST_STEP_MILLIS;
    }

    /** Whether both are known to come from one line of the test or, where that is unknown, none came between. */
    boolean leadsTo(Observation later) {
        boolean stepsAreKnown = site.step() != null && later.site().step() != null;
        return mayLeadTo(later) && (stepsAreKnown || later.serial() <= serial + 1);
    }

    /** Such as {@code at src/orders.ts:41}, to follow a verb; empty if the place is unknown. */
    String where() {
        return site.text() == null ? "" : " at " + site.text();
    }
}
