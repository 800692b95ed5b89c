package dev.hotpart.runtime.transfer;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder to read.
 *
 * @param table where its items go; null to tell from the files
 */
public record Source(Path path, @Nullable String table) {
    private static final Pattern WITH_TABLE = Pattern.compile("([\\w.-]{3,255})=(.+)");

    /** Reads {@code FILE} or {@code TABLE=FILE}. */
    public static Source parse(String argument) {
        Matcher parts = WITH_TABLE.matcher(argument);
        return parts.matches() && !Files.exists(Path.of(argument))
                ? new Source(Path.of(parts.group(2)), parts.group(1))
                : new Source(Path.of(argument), null);
    }
}
