package dev.hotpart.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the comments in a source file that silence the findings of a line. */
final class SuppressingComments {
    private static final Pattern COMMENT = Pattern.compile("//\\s*hotpart-suppress\\s+(.*)");
    private static final Map<String, Map<Integer, String>> BY_FILE = new ConcurrentHashMap<>();

    private SuppressingComments() {}

    /** What follows {@code hotpart-suppress} on that line, or in a comment that stands just above it. */
    static Optional<String> at(String file, int line) {
        return Optional.ofNullable(
                BY_FILE.computeIfAbsent(file, SuppressingComments::read).get(line));
    }

    private static Map<Integer, String> read(String file) {
        List<String> lines;
        try {
            lines = new String(Files.readAllBytes(Path.of(file)), UTF_8).lines().toList();
        } catch (IOException | InvalidPathException notHere) {
            // A library's source is not in the working folder.
            return Map.of();
        }
        Map<Integer, String> byLine = new HashMap<>();
        String waiting = null;
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = COMMENT.matcher(lines.get(i));
            waiting = comment.find() ? comment.group(1) : waiting;
            if (waiting != null && !lines.get(i).strip().startsWith("//")) {
                byLine.put(i + 1, waiting);
                waiting = null;
            }
        }
        return byLine;
    }
}
