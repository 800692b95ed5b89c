package dev.hotpart.insight.text;

import java.util.Locale;
import java.util.regex.Pattern;

/** Escapes users' text, so that it is never read as markup or as a terminal's commands. */
public final class Escapes {
    private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\`*_\\[\\]#!|~$]|(?<=www)\\.|:(?=\\S)");

    private Escapes() {}

    /**
     * One line that is safe in a terminal and legal in XML. Control characters, those that reorder or hide text, and
     * those that are no character at all are spelled out.
     */
    public static String plain(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (isVisible(point)) {
                plain.appendCodePoint(point);
            } else {
                plain.append(String.format(Locale.ROOT, "\\u%04x", point));
            }
        });
        return plain.toString();
    }

    /** For the content of an element, or of a quoted attribute, in HTML or SVG. */
    public static String html(String text) {
        return withoutTags(plain(text)).replace("\"", "&quot;").replace("'", "&#39;");
    }

    /**
     * For the middle of a line or a table cell. A zero-width space keeps a name after an at sign from being notified.
     */
    public static String markdown(String text) {
        return withoutTags(MARKDOWN_SYNTAX.matcher(plain(text)).replaceAll("\\\\$0"))
                .replace("@", "@&#8203;");
    }

    /** At most so many characters, the last three being dots if any were left out. */
    public static String clip(String text, int most) {
        if (text.codePointCount(0, text.length()) <= most) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...";
    }

    private static String withoutTags(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static boolean isVisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> point != 0xFFFE && point != 0xFFFF;
        };
    }
}
