package dev.hotpart.simulator.workload;

/**
 * What a request asks of one {@link CapacityDimension}.
 *
 * @param draws how many keys it picks
 * @param chance of each pick being made at all, which is below one for a sparse index
 * @param units for each pick
 */
public record Demand(CapacityDimension dimension, Keys keys, double draws, double chance, double units) {
    public double unitsPerRequest() {
        return draws * chance * units;
    }
}
