package dev.hotpart.simulator.forecast;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.simulator.run.DimensionOutcome;
import dev.hotpart.simulator.run.ExceededLimit;
import dev.hotpart.simulator.run.PatternOutcome;
import dev.hotpart.simulator.run.RunOutcome;
import dev.hotpart.simulator.run.Runner;
import dev.hotpart.simulator.run.TooMuchWork;
import dev.hotpart.simulator.workload.CallPattern;
import dev.hotpart.simulator.workload.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a workload as written, under each way of paying, at other multiples, and with fixes. */
public final class Forecaster {
    private static final int MOST_EPISODES = 50;

    /** How much work a forecast may take, in units of about a nanosecond. */
    public enum Effort {
        /** For a command, whose user can wait. */
        FULL(60_000_000_000L, 8_000_000_000L),
        /** For a page served by a database that has other work. */
        BRIEF(2_000_000_000L, 500_000_000L);

        private final long forRuns;
        private final long forEachSearch;

        Effort(long forRuns, long forEachSearch) {
            this.forRuns = forRuns;
            this.forEachSearch = forEachSearch;
        }
    }

    private final Workload workload;
    private final Prices prices;
    private final Effort effort;
    private final RunOutcome written;
    private final Map<Billing, Costs> runs = new EnumMap<>(Billing.class);
    private final List<String> notes;

    private Forecaster(Workload workload, Prices prices, Effort effort) {
        this.workload = workload;
        this.prices = prices;
        this.effort = effort;
        Runner runner = new Runner(effort.forRuns);
        this.written = runner.trace(workload);
        for (Billing billing : Billing.values()) {
            Workload billed = billing.applyTo(written);
            runs.put(billing, new Costs(billed.equals(workload) ? written : runner.run(billed), prices));
        }
        this.notes = Notes.on(written, runs.values());
    }

    /** @throws TooMuchWork if the workload cannot be run within the effort */
    public static Forecast forecast(Workload workload, Prices prices, Effort effort) {
        return new Forecaster(workload, prices, effort).forecast();
    }

    private Forecast forecast() {
        Costs costs = new Costs(written, prices);
        boolean idle = written.dimensions().values().stream().noneMatch(DimensionOutcome::isUsed);
        return new Forecast(
                Forecast.VERSION,
                seconds(workload.durationMillis()),
                written.throttledShare(),
                costs.total(),
                idle ? null : search("headroom", this::headroom),
                written.throttledShare() == 0 ? null : search("a fix", this::fix),
                IntStream.range(0, workload.patterns().size())
                        .mapToObj(i -> pattern(
                                workload.patterns().get(i), written.patterns().get(i)))
                        .toList(),
                workload.tables().stream()
                        .map(table -> new TableBill(table, costs, runs).forecast())
                        .toList(),
                notes,
                prices.region() + ", " + prices.asOf(),
                written.steps());
    }

    private <T> @Nullable T search(String what, Function<Runner, T> search) {
        try {
            return search.apply(new Runner(effort.forEachSearch));
        } catch (TooMuchWork e) {
            notes.add("The search for " + what + " was given up, since " + e.getMessage());
            return null;
        }
    }

    private Forecast.Headroom headroom(Runner runner) {
        NavigableMap<Double, ExceededLimit> throttling = new TreeMap<>();
        double multiple = Search.greatest(factor -> {
            runner.firstExceededLimit(workload.times(factor)).ifPresent(exceeded -> throttling.put(factor, exceeded));
            return !throttling.containsKey(factor);
        });
        return new Forecast.Headroom(
                multiple,
                throttling.isEmpty()
                        ? null
                        : Causes.name(throttling.firstEntry().getValue()));
    }

    private Forecast.Fix fix(Runner runner) {
        FixSearch.Result found = new FixSearch(runner, workload).from(written);
        return new Forecast.Fix(
                found.remedies().stream().map(Remedy::describe).toList(),
                found.smallest(),
                found.outcome().throttledShare(),
                new Costs(found.outcome(), prices).total());
    }

    private Forecast.PatternForecast pattern(CallPattern pattern, PatternOutcome outcome) {
        Optional<ExceededLimit> worst = outcome.worstExceededLimit();
        return new Forecast.PatternForecast(
                pattern.name(),
                pattern.operation().toString(),
                pattern.meanRate(workload.durationMillis()),
                pattern.unitsPerCall(workload.model()).values().stream()
                        .mapToDouble(units -> units)
                        .sum(),
                outcome.throttledShare(),
                outcome.worstShare(),
                worst.map(exceeded -> Causes.explain(exceeded, written)).orElse(null),
                worst.map(ExceededLimit::reason).orElse(null),
                seconds(outcome.throttledMillis()),
                outcome.episodes().size(),
                outcome.episodes().stream()
                        .limit(MOST_EPISODES)
                        .map(episode -> new Forecast.Episode(seconds(episode.from()), seconds(episode.to())))
                        .toList(),
                TableBill.byBilling(runs, costs -> costs.throughput(pattern)),
                outcome.throttledOverTime().values());
    }

    private static double seconds(long millis) {
        return (double) millis / 1_000;
    }
}
