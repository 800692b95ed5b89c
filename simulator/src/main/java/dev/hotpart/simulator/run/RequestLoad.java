package dev.hotpart.simulator.run;

import dev.hotpart.simulator.workload.CapacityDimension;
import dev.hotpart.simulator.workload.RequestKind;
import java.util.List;

/** The rate of one {@link RequestKind} in the current step. A request is admitted only if all its demands are. */
final class RequestLoad {
    private final RequestKind kind;
    private final List<DemandLoad> demandLoads;
    private double rate;
    private double peakRate;

    RequestLoad(RequestKind kind) {
        this.kind = kind;
        this.demandLoads = kind.demands().stream()
                .map(demand -> new DemandLoad(this, demand, drawsOn(kind, demand.dimension())))
                .toList();
    }

    private static double drawsOn(RequestKind kind, CapacityDimension dimension) {
        return kind.demands().stream()
                .filter(demand -> demand.dimension().equals(dimension))
                .mapToDouble(demand -> demand.draws() * demand.chance())
                .sum();
    }

    List<DemandLoad> demandLoads() {
        return demandLoads;
    }

    void offer(double callsPerSecond, double peakCallsPerSecond) {
        rate = callsPerSecond * kind.perCall();
        peakRate = peakCallsPerSecond * kind.perCall();
    }

    /** Requests a second, on average over this step. */
    double rate() {
        return rate;
    }

    double peakRate() {
        return peakRate;
    }

    double admittedShare() {
        double share = 1;
        for (DemandLoad demandLoad : demandLoads) {
            share *= demandLoad.passes();
        }
        return share;
    }
}
