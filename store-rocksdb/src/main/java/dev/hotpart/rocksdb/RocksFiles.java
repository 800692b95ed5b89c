package dev.hotpart.rocksdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files in RocksDB's folder. It numbers them in the order in which it creates them. */
record RocksFiles(Path folder) {
    static final long NO_MANIFEST = 0;

    private static final Pattern LOG = Pattern.compile("(\\d{1,18})\\.log");
    private static final Pattern TABLE = Pattern.compile("(\\d{1,18})\\.sst");
    private static final Pattern MANIFEST = Pattern.compile("MANIFEST-(\\d{1,18})");

    NavigableMap<Long, Path> logs() throws IOException {
        return numbered(LOG);
    }

    NavigableMap<Long, Path> tables() throws IOException {
        return numbered(TABLE);
    }

    NavigableMap<Long, Path> manifests() throws IOException {
        return numbered(MANIFEST);
    }

    Path table(long number) {
        return folder.resolve(String.format(Locale.ROOT, "%06d.sst", number));
    }

    Path manifest(long number) {
        return folder.resolve(String.format(Locale.ROOT, "MANIFEST-%06d", number));
    }

    Path current() {
        return folder.resolve("CURRENT");
    }

    /** The number that CURRENT names, or {@link #NO_MANIFEST} if that file is missing or damaged. */
    long currentManifest() throws IOException {
        String text = Files.exists(current()) ? Files.readString(current(), ISO_8859_1) : "";
        Matcher name = MANIFEST.matcher(text);
        return name.lookingAt() && text.equals(name.group() + "\n") ? Long.parseLong(name.group(1)) : NO_MANIFEST;
    }

    long logBytes() throws IOException {
        return logs().values().stream().mapToLong(log -> log.toFile().length()).sum();
    }

    static String nameOf(Path file) {
        return "rocksdb/" + file.getFileName();
    }

    private NavigableMap<Long, Path> numbered(Pattern kind) throws IOException {
        NavigableMap<Long, Path> found = new TreeMap<>();
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            files.forEach(file -> {
                Matcher name = kind.matcher(file.getFileName().toString());
                if (name.matches()) {
                    found.put(Long.parseLong(name.group(1)), file);
                }
            });
        }
        return found;
    }
}
