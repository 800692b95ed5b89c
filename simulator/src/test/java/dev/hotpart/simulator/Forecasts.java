package dev.hotpart.simulator;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.model.Model;
import dev.hotpart.simulator.forecast.Forecast;
import dev.hotpart.simulator.forecast.Forecaster;
import dev.hotpart.simulator.workload.WorkloadFile;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Forecasts for workloads that are written in a test. */
final class Forecasts {
    private Forecasts() {}

    static Forecast of(String yaml) {
        return Forecaster.forecast(WorkloadFile.parse(yaml, Model.DEFAULT), Prices.listed(), Forecaster.Effort.FULL);
    }

    /** One table, named Things, and one pattern, each given as the entries of a mapping. */
    static Forecast of(String duration, String table, String pattern) {
        return of(yaml(duration, table, pattern));
    }

    static String yaml(String duration, String table, String... patterns) {
        return "duration: " + duration + "\ntables: [{name: Things, " + table + "}]\npatterns:\n"
                + Stream.of(patterns).map(pattern -> "- {" + pattern + "}\n").collect(joining());
    }

    static Forecast ofExample(String name) {
        return Simulator.forecast(Path.of("../examples/workloads", name + ".yaml"), Model.DEFAULT, Prices.listed(), 1);
    }

    /** By the tables and their indexes, over the whole run. */
    static double unitsConsumed(Forecast forecast) {
        return forecast.durationSeconds()
                * forecast.tables().stream()
                        .flatMap(table -> table.parts().stream())
                        .flatMap(part -> Stream.of(part.read(), part.write()))
                        .filter(Objects::nonNull)
                        .mapToDouble(Forecast.LoadForecast::meanConsumed)
                        .sum();
    }
}
