package dev.hotpart.simulator.run;

import dev.hotpart.core.model.Setting;
import dev.hotpart.simulator.workload.CallPattern;
import dev.hotpart.simulator.workload.Curve;
import dev.hotpart.simulator.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Chooses the length of each step of a simulation. A step lasts as long as every rate stays about level, but is cut to
 * a second where throttling starts, and to a minute while auto scaling, on-demand scaling or a split for heat may be
 * about to act.
 */
final class StepChooser {
    static final long MINUTE = 60_000;
    private static final long SECOND = 1_000;
    private static final int MOST_GROWTH = 8;
    private static final double LEVEL_WITHIN = 0.01;
    private static final double LEVEL_WITHIN_OF_PEAK = 0.0005;
    private static final double JUMP = 1.25;

    private final Workload workload;
    private final List<Admission> admissions;
    private final List<SimulatedScaler> scalers;
    private final long[] buckets;
    private final long settlingMillis;
    private final double[] lastOffered;
    private Set<ExceededLimit> lastExceededLimits = Set.of();
    private long lastLayouts;
    private long lastLength = MINUTE;
    private long disturbedAt;

    StepChooser(Workload workload, List<Admission> admissions, List<SimulatedScaler> scalers) {
        this.workload = workload;
        this.admissions = admissions;
        this.scalers = scalers;
        this.buckets = admissions.stream()
                .flatMap(admission -> admission.demandLoads().stream())
                .mapToLong(demandLoad -> demandLoad.demand().keys().bucketMillis())
                .filter(millis -> millis > 0)
                .distinct()
                .toArray();
        this.settlingMillis = Math.max(
                        workload.model().whole(Setting.SPLIT_FOR_HEAT_AFTER),
                        workload.model().whole(Setting.ON_DEMAND_PEAK_AGE))
                + 3 * MINUTE;
        this.lastOffered = new double[admissions.size()];
    }

    static long nextMinute(long time) {
        return (time / MINUTE + 1) * MINUTE;
    }

    /** The end of the longest step that the load allows. */
    long propose(long from) {
        long to = from + Math.max(MINUTE, MOST_GROWTH * lastLength);
        for (CallPattern pattern : workload.patterns()) {
            Curve rate = pattern.rate();
            to = rate.steadyUntil(from, to, LEVEL_WITHIN * rate.at(from) + LEVEL_WITHIN_OF_PEAK * rate.peak());
        }
        for (long bucket : buckets) {
            to = Math.min(to, (from / bucket + 1) * bucket);
        }
        for (SimulatedScaler scaler : scalers) {
            to = Math.min(to, scaler.nextChange());
        }
        return Math.min(workload.durationMillis(), aligned(from, to));
    }

    /** Given what a trial of the step found, returns an earlier end to try, or the same end if the step will do. */
    long shorten(long from, long to, Set<ExceededLimit> exceededLimits) {
        if (to > nextMinute(from)) {
            boolean scaling = !scalers.stream().allMatch(SimulatedScaler::isSettled)
                    || exceededLimits.stream().anyMatch(each -> each.limit() == ExceededLimit.Limit.WARM_THROUGHPUT);
            boolean quiet = exceededLimits.isEmpty()
                    && admissions.stream().allMatch(admission -> admission.busyPartitions() == 0);
            long calm = isDisturbed(exceededLimits) ? 0 : from - disturbedAt;
            if (scaling || (!quiet && calm < settlingMillis)) {
                return nextMinute(from);
            }
            if (!quiet && to - from > calm) {
                return aligned(from, from + calm);
            }
        }
        return lastExceededLimits.containsAll(exceededLimits) ? to : Math.min(to, aligned(from, (from + to) / 2));
    }

    void accept(long from, long to, Set<ExceededLimit> exceededLimits) {
        disturbedAt = isDisturbed(exceededLimits) ? from : disturbedAt;
        lastExceededLimits = exceededLimits;
        lastLayouts = layouts();
        lastLength = to - from;
        Arrays.setAll(lastOffered, i -> admissions.get(i).offered());
    }

    private boolean isDisturbed(Set<ExceededLimit> exceededLimits) {
        return layouts() != lastLayouts
                || !lastExceededLimits.containsAll(exceededLimits)
                || IntStream.range(0, admissions.size())
                        .anyMatch(i -> admissions.get(i).offered() > JUMP * lastOffered[i]);
    }

    private long layouts() {
        return admissions.stream().mapToLong(Admission::layouts).sum();
    }

    /** A step lies within one minute or covers whole ones, which is what the alarms and partitions count in. */
    private static long aligned(long from, long to) {
        if (to <= nextMinute(from)) {
            return Math.max(from + SECOND, to) / SECOND * SECOND;
        }
        return from % MINUTE == 0 ? to / MINUTE * MINUTE : nextMinute(from);
    }
}
