package dev.hotpart.rocksdb;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.store.StoreFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/**
 * Loads RocksDB's native code. Left to itself, RocksDB unpacks 17 MB into a temporary file that only an orderly exit
 * deletes. Here the file is deleted as soon as it is loaded. Windows forbids that, so each start also deletes those of
 * earlier runs.
 */
final class NativeLibrary {
    private static final String PREFIX = "hotpart-rocksdb-";

    /** A younger folder may belong to a server that is starting. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

    private static boolean isLoaded;

    private NativeLibrary() {}

    static synchronized void load() {
        if (isLoaded) {
            return;
        }
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            clearAbandoned(temporary);
            Path folder = Files.createTempDirectory(temporary, PREFIX);
            try {
                NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
                RocksDB.loadLibrary();
            } finally {
                clear(folder.toFile());
            }
            isLoaded = true;
        } catch (IOException | RuntimeException | UnsatisfiedLinkError e) {
            if (e instanceof RuntimeException && !isInJar()) {
                throw new StoreFailure(
                        "A data folder needs RocksDB, and this package has no copy that runs here. "
                                + "Use the package for this platform, or Hotpart's archive.",
                        e);
            }
            throw new StoreFailure(
                    "Cannot load RocksDB by way of " + temporary + " (" + e.getMessage() + "). That folder needs 20 MB "
                            + "free, and must allow programs to run; name another with HOTPART_JAVA_OPTS=-Djava.io.tmpdir=DIR.",
                    e);
        }
    }

    /** The npm and pip packages keep it beside the JVM's own libraries, or leave it out. */
    private static boolean isInJar() {
        return Environment.class.getResource("/" + Environment.getJniLibraryFileName("rocksdb")) != null;
    }

    static void clearAbandoned(Path temporary) throws IOException {
        long cutoff = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(temporary, PREFIX + "*")) {
            for (Path folder : folders) {
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                        && folder.toFile().lastModified() < cutoff) {
                    clear(folder.toFile());
                }
            }
        }
    }

    /** What cannot be deleted is in use, or is another user's. */
    private static void clear(File folder) {
        File[] libraries = folder.listFiles((parent, name) -> name.startsWith("librocksdbjni"));
        Stream.of(requireNonNullElse(libraries, new File[0])).forEach(File::delete);
        folder.delete();
    }
}
