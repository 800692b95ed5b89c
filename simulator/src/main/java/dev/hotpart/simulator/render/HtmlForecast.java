package dev.hotpart.simulator.render;

import static dev.hotpart.insight.text.Escapes.html;

import dev.hotpart.insight.text.Grid;
import dev.hotpart.insight.text.HtmlPage;
import dev.hotpart.simulator.forecast.Forecast;
import java.util.List;
import java.util.Locale;

/** The forecast as a page that needs no other file, with charts. */
public final class HtmlForecast implements Page {
    private final StringBuilder body = new StringBuilder();

    private HtmlForecast() {}

    public static String of(Forecast forecast) {
        HtmlForecast page = new HtmlForecast();
        ForecastDocument.write(forecast, page);
        return HtmlPage.of("Hotpart forecast", page.body.toString());
    }

    @Override
    public void heading(String text) {
        element("h2", text);
    }

    @Override
    public void paragraph(String text) {
        element("p", text);
    }

    @Override
    public void callout(Tone tone, String title, List<String> lines) {
        body.append("<article class=\"")
                .append(tone.name().toLowerCase(Locale.ROOT))
                .append("\">\n");
        element("h3", title);
        lines.forEach(this::paragraph);
        body.append("</article>\n");
    }

    @Override
    public void grid(Grid grid) {
        body.append(grid.html()).append("<br>\n");
    }

    @Override
    public void charts(Forecast forecast) {
        ForecastDocument.forEachLoad(forecast, (name, part, load) -> {
            element("h3", name);
            body.append(new LoadChart(forecast.durationSeconds(), load.timeline()).svg(name));
        });
    }

    private void element(String tag, String text) {
        body.append('<')
                .append(tag)
                .append('>')
                .append(html(text))
                .append("</")
                .append(tag)
                .append(">\n");
    }
}
