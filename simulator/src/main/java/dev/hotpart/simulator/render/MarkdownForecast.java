package dev.hotpart.simulator.render;

import static dev.hotpart.insight.text.Escapes.markdown;

import dev.hotpart.insight.text.Grid;
import dev.hotpart.simulator.forecast.Forecast;
import java.util.List;

/** The forecast for a pull request or a CI job's summary. */
public final class MarkdownForecast implements Page {
    private final StringBuilder text = new StringBuilder("## Hotpart forecast\n");

    private MarkdownForecast() {}

    public static String of(Forecast forecast) {
        MarkdownForecast page = new MarkdownForecast();
        ForecastDocument.write(forecast, page);
        return page.text.toString();
    }

    @Override
    public void heading(String heading) {
        text.append("\n### ").append(markdown(heading)).append('\n');
    }

    @Override
    public void paragraph(String paragraph) {
        text.append('\n').append(markdown(paragraph)).append('\n');
    }

    @Override
    public void callout(Tone tone, String title, List<String> lines) {
        text.append("\n**").append(markdown(title)).append("**\n\n");
        lines.forEach(line -> text.append("- ").append(markdown(line)).append('\n'));
    }

    @Override
    public void grid(Grid grid) {
        text.append('\n').append(grid.markdown());
    }
}
