package dev.hotpart.insight.text;

import static dev.hotpart.insight.text.Escapes.markdown;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** A document for a pull request or a CI job's summary. */
public final class MarkdownDocument implements Document {
    /** Each ends in a line break, and a blank line goes between them. */
    private final List<String> blocks = new ArrayList<>();

    public MarkdownDocument(String title) {
        add("## " + markdown(title));
    }

    @Override
    public void heading(String text) {
        add("### " + markdown(text));
    }

    @Override
    public void paragraph(String text) {
        add(markdown(text));
    }

    @Override
    public void callout(Tone tone, String title, List<String> lines) {
        list(title, "", lines);
    }

    @Override
    public void grid(Grid grid) {
        blocks.add(grid.markdown());
    }

    @Override
    public String render() {
        return String.join("\n", blocks);
    }

    /** A bulleted list, under a line that starts in bold. */
    public void list(String bold, String rest, List<String> items) {
        add("**" + markdown(bold) + "**" + markdown(rest));
        blocks.add(items.stream().map(item -> "- " + markdown(item) + "\n").collect(joining()));
    }

    /** Whatever {@code content} adds to this document is hidden until the reader clicks on the summary. */
    public void collapsed(String summary, Runnable content) {
        add("<details><summary>" + Escapes.html(summary) + "</summary>");
        content.run();
        add("</details>");
    }

    private void add(String line) {
        blocks.add(line + "\n");
    }
}
