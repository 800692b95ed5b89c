package dev.hotpart.simulator.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Adds up a {@link PatternOutcome}. */
final class PatternLog {
    private final List<RequestLoad> requestLoads;
    private final Function<DemandLoad, Admission> admissions;
    private final Series overTime;
    private final List<PatternOutcome.Episode> episodes = new ArrayList<>();
    private final Map<ExceededLimit, Double> throttledByLimit = new LinkedHashMap<>();
    private double offered;
    private double throttled;
    private double worstShare;

    PatternLog(List<RequestLoad> requestLoads, Function<DemandLoad, Admission> admissions, Series overTime) {
        this.requestLoads = requestLoads;
        this.admissions = admissions;
        this.overTime = overTime;
    }

    void record(long from, long to) {
        double seconds = (double) (to - from) / 1_000;
        double requests = 0;
        double refused = 0;
        for (RequestLoad requestLoad : requestLoads) {
            double lost = requestLoad.rate() * seconds * (1 - requestLoad.admittedShare());
            requests += requestLoad.rate() * seconds;
            refused += lost;
            if (lost > 0) {
                attribute(requestLoad, lost);
            }
        }
        offered += requests;
        throttled += refused;
        if (refused > 0) {
            worstShare = Math.max(worstShare, refused / requests);
            overTime.raise(refused / requests, from, to);
            boolean continues = !episodes.isEmpty()
                    && from - episodes.get(episodes.size() - 1).to() < StepChooser.MINUTE;
            episodes.add(new PatternOutcome.Episode(
                    continues ? episodes.remove(episodes.size() - 1).from() : from, to));
        }
    }

    private void attribute(RequestLoad requestLoad, double lost) {
        double all = requestLoad.demandLoads().stream()
                .mapToDouble(demandLoad -> demandLoad.loss(true) + demandLoad.loss(false))
                .sum();
        for (DemandLoad demandLoad : requestLoad.demandLoads()) {
            for (boolean ofPartitions : new boolean[] {false, true}) {
                if (demandLoad.loss(ofPartitions) > 0) {
                    throttledByLimit.merge(
                            admissions.apply(demandLoad).exceededLimit(ofPartitions),
                            lost * demandLoad.loss(ofPartitions) / all,
                            Double::sum);
                }
            }
        }
    }

    PatternOutcome outcome() {
        return new PatternOutcome(
                offered == 0 ? 0 : throttled / offered, worstShare, episodes, throttledByLimit, overTime);
    }
}
