package dev.hotpart.simulator.forecast;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.TableClass;
import dev.hotpart.simulator.run.DimensionOutcome;
import dev.hotpart.simulator.run.RunOutcome;
import dev.hotpart.simulator.workload.CallPattern;
import dev.hotpart.simulator.workload.CapacityDimension;
import dev.hotpart.simulator.workload.TableDesign;
import dev.hotpart.simulator.workload.TableOrGsi;
import dev.hotpart.simulator.workload.Workload;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;

/** Prices one run, as if its load went on for a month. */
record Costs(RunOutcome outcome, Prices prices) {
    private static final double HOURS = Prices.HOURS_A_MONTH;
    private static final long MONTH_MILLIS = Prices.HOURS_A_MONTH * 3_600_000L;

    /** What is reserved in one direction, and the month's cost of that with the rest at the hourly price. */
    record Reservation(long units, double cost) {}

    static Stream<CapacityDimension> dimensions(TableOrGsi resource) {
        return Stream.of(Direction.values()).map(direction -> new CapacityDimension(resource, direction));
    }

    static Stream<CapacityDimension> dimensions(TableDesign table) {
        return table.resources().stream().flatMap(Costs::dimensions);
    }

    double total() {
        return outcome.workload().tables().stream()
                .mapToDouble(table -> throughput(table, table.tableClass()) + storage(table, table.tableClass()))
                .sum();
    }

    double throughput(TableDesign table, TableClass tableClass) {
        return dimensions(table)
                .mapToDouble(dimension -> throughput(dimension, tableClass))
                .sum();
    }

    /** On demand, the offered load is priced, since a caller that is throttled tries again. */
    double throughput(CapacityDimension dimension, TableClass tableClass) {
        DimensionOutcome load = outcome.of(dimension);
        return outcome.workload().sizing(dimension.resource()).throughput().onDemand()
                ? prices.onDemand(dimension.direction(), tableClass, load.meanOffered() * 3_600 * HOURS)
                : prices.provisioned(dimension.direction(), tableClass, load.meanCapacity() * HOURS);
    }

    /** The pattern's share, by units, of the cost of each dimension that it uses. */
    double throughput(CallPattern pattern) {
        Workload workload = outcome.workload();
        double rate = pattern.meanRate(workload.durationMillis());
        return rate == 0
                ? 0
                : pattern.unitsPerCall(workload.model()).entrySet().stream()
                        .mapToDouble(use -> throughput(
                                        use.getKey(),
                                        workload.table(use.getKey().resource()).tableClass())
                                * rate
                                * use.getValue()
                                / outcome.of(use.getKey()).meanOffered())
                        .sum();
    }

    double storage(TableDesign table, TableClass tableClass) {
        return table.resources().stream()
                .mapToDouble(resource -> storage(table, resource, tableClass))
                .sum();
    }

    double storage(TableDesign table, TableOrGsi resource, TableClass tableClass) {
        return prices.storageAMonth(
                tableClass, outcome.workload().storage(table, resource).meanBytes(billedMillis()));
    }

    long billedMillis() {
        return Math.max(MONTH_MILLIS, outcome.workload().durationMillis());
    }

    /** Each further block is used less than the last, so the best number is where one more stops paying. */
    Reservation reserve(CapacityDimension dimension, Prices.Term term) {
        DimensionOutcome load = outcome.of(dimension);
        LongToDoubleFunction cost =
                blocks -> prices.reserved(dimension.direction(), term, (double) blocks * Prices.RESERVED_BLOCK * HOURS)
                        + prices.provisioned(
                                dimension.direction(),
                                TableClass.STANDARD,
                                load.meanCapacityAbove(blocks * Prices.RESERVED_BLOCK) * HOURS);
        long low = 0;
        for (long high = load.millisAtCapacity().lastKey() / Prices.RESERVED_BLOCK + 1; low < high; ) {
            long middle = (low + high) / 2;
            if (cost.applyAsDouble(middle + 1) < cost.applyAsDouble(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return new Reservation(low * Prices.RESERVED_BLOCK, cost.applyAsDouble(low));
    }
}
