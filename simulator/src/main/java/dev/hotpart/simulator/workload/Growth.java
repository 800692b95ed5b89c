package dev.hotpart.simulator.workload;

/**
 * Items that a pattern adds to a table or GSI, or takes from it.
 *
 * @param mostItems where growth stops, since every key has its item
 */
record Growth(TableOrGsi resource, double itemsPerSecond, double mostItems, double bytesEach) {
    double bytesAfter(long millis) {
        return Math.min(mostItems, itemsPerSecond * (double) millis / 1_000) * bytesEach;
    }
}
