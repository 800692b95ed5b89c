package dev.hotpart.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** A file that cannot be used. The message is a sentence for the user, with the file, the line and the cause. */
public final class BadFile extends InvalidFileException {
    private static final int MAX_QUOTED_CHARS = 80;
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

    private final Place place;
    private final String problem;

    public BadFile(Path file, String problem) {
        this(file, 0, problem);
    }

    public BadFile(Path file, int line, String problem) {
        super(new Place(file, line).say(problem));
        this.place = new Place(file, line);
        this.problem = printable(problem);
    }

    public static BadFile unreadable(Path file, IOException cause) {
        String problem;
        if (cause instanceof NoSuchFileException) {
            problem = "there is no such file.";
        } else if (cause instanceof AccessDeniedException) {
            problem = "permission to read it is denied.";
        } else if (cause instanceof CharacterCodingException) {
            problem = "it is not UTF-8 text. Save it as UTF-8.";
        } else if (cause instanceof EOFException || cause instanceof ZipException) {
            problem = "its compressed data is cut short or damaged.";
        } else {
            problem = "it cannot be read: " + cause.getMessage();
        }
        return new BadFile(file, problem);
    }

    /** A user's text as a message shows it: in quotes, and cut if long. */
    public static String quoted(String text) {
        return "'" + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text) + "'";
    }

    /** The text without control characters, which a terminal would act on. */
    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll("?");
    }

    @Override
    public Path file() {
        return place.file();
    }

    @Override
    public int line() {
        return place.line();
    }

    public Place place() {
        return place;
    }

    /** The message without its place. */
    public String problem() {
        return problem;
    }
}
