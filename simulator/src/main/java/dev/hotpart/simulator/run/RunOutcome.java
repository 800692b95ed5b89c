package dev.hotpart.simulator.run;

import static java.util.Objects.requireNonNull;

import dev.hotpart.simulator.workload.CallPattern;
import dev.hotpart.simulator.workload.CapacityDimension;
import dev.hotpart.simulator.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The results of one run of a workload.
 *
 * @param patterns in the workload's order
 */
public record RunOutcome(
        Workload workload,
        int steps,
        List<PatternOutcome> patterns,
        Map<CapacityDimension, DimensionOutcome> dimensions) {
    public DimensionOutcome of(CapacityDimension dimension) {
        return requireNonNull(dimensions.get(dimension));
    }

    public double throttledShare() {
        return throttledShare(pattern -> true);
    }

    /** Of all the calls that these patterns make. */
    public double throttledShare(Predicate<CallPattern> which) {
        double calls = 0;
        double throttled = 0;
        for (int i = 0; i < patterns.size(); i++) {
            CallPattern pattern = workload.patterns().get(i);
            double rate = which.test(pattern) ? pattern.meanRate(workload.durationMillis()) : 0;
            calls += rate;
            throttled += rate * patterns.get(i).throttledShare();
        }
        return calls == 0 ? 0 : throttled / calls;
    }

    /** The limit that throttles the most. */
    public Optional<ExceededLimit> worstExceededLimit() {
        Map<ExceededLimit, Double> throttledByLimit = new LinkedHashMap<>();
        patterns.forEach(pattern -> pattern.throttledByLimit()
                .forEach((exceeded, requests) -> throttledByLimit.merge(exceeded, requests, Double::sum)));
        return PatternOutcome.worstOf(throttledByLimit);
    }
}
