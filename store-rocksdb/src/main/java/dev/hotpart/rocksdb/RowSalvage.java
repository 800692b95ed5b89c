package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** Copies the rows that can be read from a damaged folder into a new one. The damaged folder is only ever read. */
public final class RowSalvage {
    /** Skips the versions that lost rows may have had. It is as many as 65,536 restarts would reserve. */
    private static final long SKIPPED_VERSIONS = 1L << 40;

    /**
     * @param store holds the latest surviving change to each row, so rows that belong together may disagree
     * @param spaces the key spaces that hold any
     * @param doubts sentences on what could not be checked
     */
    public record Rows(Store store, NavigableSet<Long> spaces, List<Loss> losses, List<String> doubts) {
        public boolean mayHaveLost(long space) {
            return losses.stream().anyMatch(loss -> loss.mayInclude(space));
        }
    }

    private final NavigableSet<Long> spaces = new TreeSet<>();
    private long lastVersion;

    private RowSalvage() {}

    /**
     * @param mend makes the rows agree with each other. No server can open the new folder until it has returned.
     * @throws StoreFailure with the cause
     */
    public static <T> T run(Path damaged, Path fresh, Function<Rows, T> mend) {
        try {
            requireUsable(damaged, fresh);
            // The lock is on the format file. If that is missing, no server can open the folder, so none is needed.
            DataFolder locked =
                    Files.exists(damaged.resolve(DataFolder.MARKER)) ? DataFolder.claimForReading(damaged) : null;
            try (locked) {
                NativeLibrary.load();
                return buildAsideAndMoveIn(damaged, fresh, mend);
            }
        } catch (IOException | RocksDBException e) {
            throw new StoreFailure("Cannot salvage " + damaged + " into " + fresh + ": " + e + ".", e);
        }
    }

    private static <T> T buildAsideAndMoveIn(Path damaged, Path fresh, Function<Rows, T> mend)
            throws IOException, RocksDBException {
        Path unfinished = Files.createDirectories(fresh.resolve("unfinished-salvage"));
        try {
            T result = new RowSalvage().build(damaged, unfinished, mend);
            // The format file moves last, so that a server refuses a folder that is only partly moved.
            for (String name : List.of(DataFolder.ROWS, DataFolder.MARK, DataFolder.MARKER)) {
                Files.move(unfinished.resolve(name), fresh.resolve(name));
            }
            DataFolder.syncNames(fresh);
            return result;
        } finally {
            deleteTree(unfinished);
        }
    }

    private <T> T build(Path damaged, Path folder, Function<Rows, T> mend) throws IOException, RocksDBException {
        Path scratch = folder.resolve("scratch");
        RocksStore.open(folder).close();
        DamagedFolder.Account account;
        try (Tuning tuning = new Tuning();
                LatestEntries latest = new LatestEntries(tuning, scratch)) {
            account = DamagedFolder.read(damaged, latest::add);
            copy(latest, tuning, folder.resolve(DataFolder.ROWS));
        }
        deleteTree(scratch);
        try (Store store = RocksStore.open(folder)) {
            T result = mend.apply(new Rows(store, spaces, account.losses(), account.doubts()));
            store.sync();
            return result;
        }
    }

    private void copy(LatestEntries latest, Tuning tuning, Path rows) throws RocksDBException {
        try (RocksDB target = RocksDB.open(tuning.options(), rows.toString());
                WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
                FlushOptions now = new FlushOptions()) {
            latest.drainTo((key, value) -> {
                lastVersion = Math.max(lastVersion, RowCodec.version(value));
                if (!Arrays.equals(key, RowCodec.RESERVED_VERSIONS)) {
                    spaces.add(ByteBuffer.wrap(key).getLong());
                    target.put(unlogged, key, value);
                }
            });
            target.put(
                    unlogged,
                    RowCodec.RESERVED_VERSIONS,
                    Bytes.ofLong(lastVersion + SKIPPED_VERSIONS).array());
            target.flush(now);
        }
    }

    private static void requireUsable(Path damaged, Path fresh) throws IOException {
        if (!Files.isDirectory(damaged.resolve(DataFolder.ROWS))) {
            throw new StoreFailure(
                    damaged + " has no " + DataFolder.ROWS + " folder, so there is nothing to salvage.", null);
        }
        Path existing = fresh.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (existing.toRealPath().startsWith(damaged.toRealPath())) {
            throw new StoreFailure(
                    fresh + " is inside " + damaged + ", which a salvage never changes. Choose another folder.", null);
        }
        if (Files.exists(fresh)
                && !(Files.isDirectory(fresh) && DataFolder.contents(fresh).isEmpty())) {
            throw new StoreFailure(fresh + " is not an empty folder. Choose a new one.", null);
        }
    }

    private static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
