package dev.hotpart.embedded;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Attempts;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Index;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of one block cost, from {@link Hotpart#measure}. An assertion that fails throws
 * {@link AssertionError}, and lists the calls with the lines that made them.
 *
 * <pre>{@code
 * hotpart.measure(() -> orders.place(order)).assertWriteUnitsAtMost(3).assertNoScan();
 * }</pre>
 *
 * <p>Units include those of indexes and of failed conditions. A call that the SDK retries counts once.
 */
public final class Usage {
    private static final int MAX_LINES = 20;

    /**
     * Code to measure.
     *
     * @param <E> the checked exception that it throws, if any
     */
    @FunctionalInterface
    public interface Block<E extends Exception> {
        /** Makes the calls. */
        void run() throws E;
    }

    private record Origin(
            String operation,
            String targets,
            boolean scans,
            @Nullable String callSite) {}

    private record Cost(int calls, double readUnits, double writeUnits) {
        Cost plus(Cost other) {
            return new Cost(calls + other.calls, readUnits + other.readUnits, writeUnits + other.writeUnits);
        }

        @Override
        public String toString() {
            return "calls " + calls + ", read units " + plain(readUnits) + ", write units " + plain(writeUnits);
        }
    }

    private final Map<Origin, Cost> costs = new LinkedHashMap<>();

    private final Attempts attempts = new Attempts();

    Usage() {}

    /** The read units used. */
    public double readUnits() {
        return total(origin -> true).readUnits();
    }

    /** The write units used. */
    public double writeUnits() {
        return total(origin -> true).writeUnits();
    }

    /** The number of calls. */
    public int calls() {
        return total(origin -> true).calls();
    }

    /** The number of calls of one operation, such as {@code GetItem}. */
    public int calls(String operation) {
        if (!DynamoDb.hasOperation(operation)) {
            throw new IllegalArgumentException("DynamoDB has no operation named '" + operation + "'");
        }
        return total(origin -> origin.operation().equals(operation)).calls();
    }

    /** Fails if the block used more read units. */
    public Usage assertReadUnitsAtMost(double units) {
        return atMost(units, readUnits(), "read units");
    }

    /** Fails if the block used more write units. */
    public Usage assertWriteUnitsAtMost(double units) {
        return atMost(units, writeUnits(), "write units");
    }

    /** Fails if the block made more calls. */
    public Usage assertCallsAtMost(int calls) {
        return atMost(calls, calls(), "calls");
    }

    /** Fails if the block scanned a table or an index, by Scan or by a PartiQL SELECT that names no partition key. */
    public Usage assertNoScan() {
        if (total(Origin::scans).calls() > 0) {
            throw new AssertionError("Expected no Scan, but found:" + lines(Origin::scans));
        }
        return this;
    }

    /** The totals, and a line for each place that made calls. */
    @Override
    public String toString() {
        return total(origin -> true) + lines(origin -> true);
    }

    synchronized void add(Call call) {
        List<Access> accesses = call.accesses();
        Attempts.Standing standing = attempts.standingOf(call);
        if (standing == Attempts.Standing.IGNORED) {
            return;
        }
        Origin origin = new Origin(
                call.operation(),
                accesses.stream()
                        .map(access -> " " + nameOf(access.intent()))
                        .distinct()
                        .collect(joining(",")),
                accesses.stream().anyMatch(access -> access.intent() instanceof Browse browse && browse.isScan()),
                call.caller().callSite());
        costs.merge(
                origin,
                new Cost(
                        standing == Attempts.Standing.FIRST ? 1 : 0,
                        units(accesses, Direction.READ),
                        units(accesses, Direction.WRITE)),
                Cost::plus);
    }

    private Usage atMost(double limit, double actual, String what) {
        if (!(actual <= limit)) {
            throw new AssertionError("Expected at most " + plain(limit) + " " + what + ", but found " + plain(actual)
                    + ":" + lines(origin -> true));
        }
        return this;
    }

    private synchronized Cost total(Predicate<Origin> wanted) {
        return costs.keySet().stream().filter(wanted).map(costs::get).reduce(new Cost(0, 0, 0), Cost::plus);
    }

    private synchronized String lines(Predicate<Origin> wanted) {
        List<Origin> origins = costs.keySet().stream().filter(wanted).toList();
        return origins.stream()
                .limit(MAX_LINES)
                .map(origin -> "\n  " + origin.operation() + origin.targets() + ": " + costs.get(origin)
                        + (origin.callSite() == null ? "" : "\n    at " + origin.callSite()))
                .collect(joining(
                        "", "", origins.size() > MAX_LINES ? "\n  and " + (origins.size() - MAX_LINES) + " more" : ""));
    }

    private static String nameOf(Intent intent) {
        return intent.table().name() + (intent.source() instanceof Index index ? "/" + index.name() : "");
    }

    private static double units(List<Access> accesses, Direction direction) {
        return accesses.stream().mapToDouble(access -> access.units(direction)).sum();
    }

    private static String plain(double number) {
        return number == Math.rint(number) ? Long.toString((long) number) : Double.toString(number);
    }
}
