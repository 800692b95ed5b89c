package dev.hotpart.insight.text;

import java.util.List;
import java.util.Locale;

/** Draws a chart for an {@link HtmlDocument}, whose colours it uses. All text is escaped. */
public final class Svg {
    public static final int WIDTH = 1_000;
    private static final int COLOURS = 6;

    private final StringBuilder shapes = new StringBuilder();

    /** The colour of the nth series. */
    public static String colour(int series) {
        return "var(--series" + series % COLOURS + ")";
    }

    /** @param tip shown under the pointer */
    public void rectangle(double x, double y, double width, double height, String colour, String tip) {
        add(
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"><title>%s</title></rect>",
                x, y, width, height, colour, Escapes.html(tip));
    }

    /** @param anchor start, middle or end */
    public void text(double x, double y, String anchor, String text) {
        add("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", x, y, anchor, Escapes.html(text));
    }

    /** Names the series in a row whose top is at y. */
    public void legend(double x, double y, List<String> series) {
        for (int i = 0; i < series.size(); i++) {
            rectangle(x, y, 12, 12, colour(i), series.get(i));
            text(x + 17, y + 11, "start", series.get(i));
            x += 36 + 7.0 * series.get(i).length();
        }
    }

    /** Adds an element of any other kind. Its arguments must be numbers or already escaped. */
    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    public void add(String format, Object... arguments) {
        shapes.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    /** @param description what a screen reader says */
    public String finish(int height, String description) {
        return "<svg viewBox=\"0 0 " + WIDTH + " " + height + "\" role=\"img\" aria-label=\""
                + Escapes.html(description) + "\">\n" + shapes + "</svg>\n";
    }
}
