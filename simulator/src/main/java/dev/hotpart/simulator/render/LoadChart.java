package dev.hotpart.simulator.render;

import dev.hotpart.insight.text.Figures;
import dev.hotpart.insight.text.Svg;
import dev.hotpart.simulator.forecast.Forecast;
import dev.hotpart.simulator.forecast.Words;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Load against capacity and, on the same axis of time, a heat map of the partitions. */
final class LoadChart {
    private static final double LEFT = 80;
    private static final double WIDTH = Svg.WIDTH - LEFT - 20;
    private static final double PLOT_TOP = 28;
    private static final double PLOT_HEIGHT = 170;
    private static final double HEAT_TOP = PLOT_TOP + PLOT_HEIGHT + 38;
    private static final double HEAT_HEIGHT = 96;
    private static final int MOST_TICKS = 10;
    private static final double ROUNDING = 1.001;
    /** Capacity further than this above the load is left off the scale, where it would flatten the load to nothing. */
    private static final double MOST_CAPACITY_SHOWN = 4;

    private static final List<Integer> TICK_SECONDS = List.of(
            1, 5, 15, 60, 120, 300, 600, 1_800, 3_600, 10_800, 21_600, 43_200, 86_400, 172_800, 432_000, 1_209_600,
            5_184_000);

    /** @param upTo the utilisation at which the next shade starts */
    private record Shade(double upTo, String colour, String label) {}

    private static final List<Shade> SHADES = List.of(
            new Shade(0, "var(--card)", "idle"),
            new Shade(0.25, "#c9dcf5", "up to 25%"),
            new Shade(0.5, "#8db4e8", "50%"),
            new Shade(0.8, "#f3d27a", "80%"),
            new Shade(1, "#ee9440", "100%"),
            new Shade(Double.POSITIVE_INFINITY, "#c62828", "over its limit"));

    private final double seconds;
    private final Forecast.LoadOverTime timeline;
    private final Svg svg = new Svg();
    private final double tick;
    private final double top;

    LoadChart(double seconds, Forecast.LoadOverTime timeline) {
        this.seconds = seconds;
        this.timeline = timeline;
        double load = Collections.max(timeline.offered());
        double highest = 1.05
                * timeline.capacity().stream()
                        .filter(units -> units <= MOST_CAPACITY_SHOWN * load)
                        .reduce(load, Math::max);
        double power = Math.pow(10, Math.floor(Math.log10(highest / 4)));
        this.tick = DoubleStream.of(1, 2, 5, 10)
                .map(step -> step * power)
                .filter(step -> 5 * step >= highest)
                .findFirst()
                .orElseThrow();
        this.top = Math.ceil(highest / tick) * tick;
    }

    String svg(String name) {
        double most = Collections.max(timeline.capacity());
        svg.legend(
                LEFT,
                4,
                List.of(
                        "Consumed",
                        "Offered",
                        most > top ? "Capacity (up to " + Figures.number(most) + ", off the scale)" : "Capacity"));
        axes();
        String floor = String.format(Locale.ROOT, "V%.1fH%.1fZ", y(0), LEFT);
        svg.add("<path d=\"%s\" fill=\"%s\" fill-opacity=\".35\"/>", steps(timeline.consumed()) + floor, Svg.colour(0));
        svg.add(
                "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>",
                steps(timeline.offered()), Svg.colour(1));
        if (Collections.min(timeline.capacity()) <= top) {
            svg.add(
                    "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"7 4\"/>",
                    steps(timeline.capacity()), Svg.colour(2));
        }
        heatMap();
        return svg.finish(
                (int) (HEAT_TOP + HEAT_HEIGHT + 44),
                name + ": load against capacity over time, and a heat map of partitions");
    }

    private void axes() {
        for (int i = 0; i <= Math.round(top / tick); i++) {
            svg.add("<path d=\"M%.1f %.1fh%.1f\" stroke=\"var(--line)\"/>", LEFT, y(i * tick), WIDTH);
            svg.text(LEFT - 8, y(i * tick) + 4, "end", Figures.number(i * tick));
        }
        int step = TICK_SECONDS.stream()
                .filter(each -> seconds / each <= MOST_TICKS)
                .findFirst()
                .orElseThrow();
        for (int time = 0; time <= seconds; time += step) {
            double x = LEFT + WIDTH * time / seconds;
            svg.add("<path d=\"M%.1f %.1fv5\" stroke=\"var(--dim)\"/>", x, y(0));
            svg.text(x, y(0) + 22, "middle", time == 0 ? "0" : Words.time(time));
        }
    }

    private String steps(List<Double> values) {
        StringBuilder path = new StringBuilder(String.format(Locale.ROOT, "M%.1f %.1f", LEFT, y(values.get(0))));
        for (int i = 1; i < values.size(); i++) {
            path.append(
                    String.format(Locale.ROOT, "L%.1f %.1f", LEFT + WIDTH * i / (values.size() - 1), y(values.get(i))));
        }
        return path.toString();
    }

    private void heatMap() {
        List<List<Double>> bands = timeline.heat();
        double height = HEAT_HEIGHT / bands.size();
        svg.text(LEFT - 8, HEAT_TOP + HEAT_HEIGHT / 2 - 4, "end", "Partitions");
        svg.text(LEFT - 8, HEAT_TOP + HEAT_HEIGHT / 2 + 12, "end", "by hash");
        svg.add("<g shape-rendering=\"crispEdges\">");
        for (int band = 0; band < bands.size(); band++) {
            List<Double> slots = bands.get(band);
            double width = WIDTH / slots.size();
            for (int start = 0, end = 1; end <= slots.size(); end++) {
                if (end == slots.size() || !shade(slots.get(end)).equals(shade(slots.get(start)))) {
                    svg.rectangle(
                            LEFT + start * width,
                            HEAT_TOP + band * height,
                            (end - start) * width,
                            height,
                            shade(slots.get(start)).colour(),
                            "Up to " + Words.share(Collections.max(slots.subList(start, end)))
                                    + " of a partition's limit");
                    start = end;
                }
            }
        }
        svg.add("</g>");
        double x = LEFT;
        for (Shade shade : SHADES) {
            svg.rectangle(x, HEAT_TOP + HEAT_HEIGHT + 10, 12, 12, shade.colour(), shade.label());
            svg.text(x + 17, HEAT_TOP + HEAT_HEIGHT + 21, "start", shade.label());
            x += 40 + 7.0 * shade.label().length();
        }
    }

    private static Shade shade(double utilisation) {
        return SHADES.stream()
                .filter(shade -> utilisation <= shade.upTo() * ROUNDING)
                .findFirst()
                .orElseThrow();
    }

    private double y(double units) {
        return PLOT_TOP + PLOT_HEIGHT * (1 - Math.min(1, units / top));
    }
}
