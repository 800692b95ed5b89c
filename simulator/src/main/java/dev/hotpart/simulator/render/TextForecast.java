package dev.hotpart.simulator.render;

import dev.hotpart.insight.text.Escapes;
import dev.hotpart.insight.text.Grid;
import dev.hotpart.simulator.forecast.Forecast;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The forecast for a terminal. */
public final class TextForecast implements Page {
    private static final int WIDTH = 110;

    private final StringBuilder text = new StringBuilder();

    private TextForecast() {}

    public static String of(Forecast forecast) {
        TextForecast page = new TextForecast();
        ForecastDocument.write(forecast, page);
        return page.text.toString().stripTrailing() + "\n";
    }

    @Override
    public void heading(String heading) {
        wrap("", heading);
    }

    @Override
    public void paragraph(String paragraph) {
        wrap("", paragraph);
        text.append('\n');
    }

    @Override
    public void callout(Tone tone, String title, List<String> lines) {
        wrap("", title);
        lines.forEach(line -> wrap("  ", line));
        text.append('\n');
    }

    @Override
    public void grid(Grid grid) {
        text.append(grid.text()).append('\n');
    }

    private void wrap(String indent, String sentences) {
        Matcher lines = Pattern.compile("(.{1," + WIDTH + "}|\\S+)(?: +|$)").matcher(Escapes.plain(sentences));
        while (lines.find()) {
            text.append(indent).append(lines.group(1)).append('\n');
        }
    }
}
