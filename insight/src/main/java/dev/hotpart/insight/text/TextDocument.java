package dev.hotpart.insight.text;

import static dev.hotpart.insight.text.Escapes.plain;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document for a terminal or a log. A blank line separates its blocks, but not a heading from what follows it. */
public final class TextDocument implements Document {
    public enum Style {
        BOLD(1),
        FAINT(2),
        RED(31),
        YELLOW(33),
        CYAN(36);

        private final int ansiCode;

        Style(int ansiCode) {
            this.ansiCode = ansiCode;
        }
    }

    private static final String INDENT = "  ";

    private final @Nullable Pattern wrappedLine;
    private final boolean hasColour;
    private final StringBuilder text = new StringBuilder();
    private boolean needsBlankLine;

    /** @param width the most characters of a paragraph on one line, after any indent; null not to wrap */
    public TextDocument(@Nullable Integer width, boolean hasColour) {
        this.wrappedLine = width == null ? null : Pattern.compile("(.{1," + width + "}|\\S+)(?: +|$)");
        this.hasColour = hasColour;
    }

    @Override
    public void heading(String heading) {
        startBlock();
        wrap(heading).forEach(line -> line(styled(Style.BOLD, line)));
        needsBlankLine = false;
    }

    @Override
    public void paragraph(String paragraph) {
        startBlock();
        wrap(paragraph).forEach(this::line);
    }

    @Override
    public void callout(Tone tone, String title, List<String> lines) {
        paragraph(title);
        lines.forEach(this::indented);
    }

    @Override
    public void grid(Grid grid) {
        startBlock();
        text.append(grid.text());
    }

    @Override
    public String render() {
        return text.toString();
    }

    /** Starts a block with a line that is already escaped. It is not wrapped. */
    public void block(String escaped) {
        startBlock();
        line(escaped);
    }

    /** Adds a line that is already escaped to the current block. It is not wrapped. */
    public void line(String escaped) {
        text.append(escaped).append('\n');
    }

    /** Adds an indented paragraph to the current block. */
    public void indented(String paragraph) {
        wrap(paragraph).forEach(line -> line(INDENT + line));
    }

    /** The words, escaped, and in a style if this document has colour. */
    public String styled(Style style, String words) {
        return hasColour ? "\033[" + style.ansiCode + "m" + plain(words) + "\033[0m" : plain(words);
    }

    private void startBlock() {
        text.append(needsBlankLine ? "\n" : "");
        needsBlankLine = true;
    }

    private List<String> wrap(String paragraph) {
        String escaped = plain(paragraph);
        return wrappedLine == null
                ? List.of(escaped)
                : wrappedLine
                        .matcher(escaped)
                        .results()
                        .map(line -> line.group(1))
                        .toList();
    }
}
