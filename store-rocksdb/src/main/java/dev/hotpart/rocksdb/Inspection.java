package dev.hotpart.rocksdb;

import static dev.hotpart.rocksdb.RocksFiles.nameOf;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hotpart.core.store.StoreFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/**
 * Finds out, by reading alone, whether a folder still holds every write that was acknowledged. RocksDB would open a
 * damaged one at an earlier state, and delete the rest.
 */
final class Inspection {
    private final DataFolder folder;
    private final RocksFiles files;
    private final Manifest manifest;
    private final Collection<Path> logs;
    private final LogSurvey survey;
    private final @Nullable Mark mark;

    /** Null if the mark is for another MANIFEST, in which case many writes may have followed it. */
    private final @Nullable Mark currentMark;

    private Inspection(DataFolder folder) throws IOException {
        this.folder = folder;
        files = folder.files();
        long number = files.currentManifest();
        manifest = readManifest(folder, number);
        logs = files.logs().tailMap(manifest.firstLog()).values();
        survey = LogSurvey.of(logs, manifest.flushed(), batch -> {});
        mark = Mark.read(folder.mark()).orElse(null);
        currentMark = mark != null && mark.manifest() == number ? mark : null;
    }

    /** @throws StoreFailure with the cause, if a file or a change is missing */
    static Inspection of(DataFolder folder) throws IOException {
        Inspection inspection = new Inspection(folder);
        inspection.requireTableFiles();
        inspection.requireMarkedChanges();
        if (inspection.currentMark == null) {
            inspection.requireNoSignOfLoss();
        }
        return inspection;
    }

    /** Reads every block of every table file. */
    void verifyChecksums(Options options) throws RocksDBException {
        try (RocksDB rocks = RocksDB.openReadOnly(options, files.folder().toString())) {
            rocks.verifyChecksum();
        } catch (RocksDBException e) {
            if (e.getStatus() != null && e.getStatus().getCode() == Status.Code.IOError) {
                throw e;
            }
            throw folder.damaged("RocksDB cannot read it (" + e.getMessage() + ")");
        }
    }

    /** What the user should know about a folder that opens. */
    Optional<String> warning() {
        LogSurvey.LogOffset end = survey.gaps().isEmpty()
                ? survey.tornEnd()
                : survey.gaps().get(0).place();
        String torn = end == null
                ? ""
                : " The log is dropped from byte " + end.offset() + " of " + nameOf(end.log())
                        + ", where it is incomplete, as a torn write leaves it.";
        if (currentMark != null) {
            return currentMark.isStopped()
                    ? Optional.empty()
                    : Optional.of(folder.path() + " was not closed cleanly." + torn
                            + " It holds every write up to its mark, made at " + currentMark.time()
                            + ". The loss of a later write could not be told from a torn one.");
        }
        if (end != null) {
            return Optional.of(folder.path() + " has no mark of its latest writes." + torn
                    + " Hotpart cannot tell whether acknowledged writes were lost there.");
        }
        return mark == null && Files.exists(folder.mark())
                ? Optional.of(folder.mark() + " is unreadable, and is written anew. No other damage was found, but "
                        + "a log that was cut short could not be noticed without it.")
                : Optional.empty();
    }

    /**
     * The one method that changes the folder. A power cut can keep a later unsynced record and lose an earlier one, and
     * RocksDB would apply the later one to rows that it does not fit.
     */
    void dropLogAfterGap() throws IOException {
        if (survey.gaps().isEmpty()) {
            return;
        }
        LogSurvey.LogOffset gap = survey.gaps().get(0).place();
        for (Path later :
                logs.stream().dropWhile(log -> !log.equals(gap.log())).skip(1).toList()) {
            Files.delete(later);
        }
        try (FileChannel log = FileChannel.open(gap.log(), WRITE)) {
            log.truncate(gap.offset()).force(true);
        }
    }

    private static Manifest readManifest(DataFolder folder, long number) throws IOException {
        RocksFiles files = folder.files();
        if (number == RocksFiles.NO_MANIFEST) {
            throw folder.damaged(
                    nameOf(files.current()) + (Files.exists(files.current()) ? " names no MANIFEST" : " is missing"));
        }
        Path file = files.manifest(number);
        if (!Files.exists(file)) {
            throw folder.damaged(nameOf(file) + ", which CURRENT names, is missing");
        }
        Manifest manifest = Manifest.read(file);
        if (manifest.hasRecordsAfterDamage()) {
            throw folder.damaged(nameOf(file) + " is unreadable at byte "
                    + manifest.damageOffset().orElseThrow());
        }
        return manifest;
    }

    private void requireTableFiles() throws IOException {
        for (Map.Entry<Long, Manifest.ListedFile> table : manifest.tables().entrySet()) {
            Path file = files.table(table.getKey());
            if (!Files.exists(file)) {
                throw damaged(nameOf(file) + " is missing");
            }
            if (Files.size(file) != table.getValue().bytes()) {
                throw damaged(nameOf(file) + " has " + Files.size(file) + " bytes, and should have "
                        + table.getValue().bytes());
            }
        }
    }

    private void requireMarkedChanges() throws IOException {
        if (mark == null || survey.unbrokenTo() >= mark.sequence()) {
            return;
        }
        throw damaged(causeOfShortfall(mark) + ". Changes up to number " + mark.sequence() + " had been saved by "
                + mark.time() + ", and they can be read only up to number " + survey.unbrokenTo());
    }

    private String causeOfShortfall(Mark reached) throws IOException {
        if (!survey.gaps().isEmpty()) {
            return survey.gaps().get(0).cause();
        }
        Path unlisted = unlistedTableWithLaterChanges();
        if (unlisted != null) {
            return causeOfUnlisted(unlisted);
        }
        LogSurvey.LogOffset end = survey.tornEnd();
        if (end != null) {
            return nameOf(end.log()) + " is cut short or unreadable at byte " + end.offset();
        }
        if (reached.isStopped()) {
            return "the MANIFEST is cut short, or older than the mark";
        }
        return logs.isEmpty() ? "its log, rocksdb/*.log, is missing" : "a log is cut short or missing";
    }

    /** Without a current mark, any missing change may have been acknowledged, so each counts as damage. */
    private void requireNoSignOfLoss() throws IOException {
        if (!survey.gaps().isEmpty()) {
            throw damaged(survey.gaps().get(0).cause());
        }
        Path unlisted = unlistedTableWithLaterChanges();
        if (unlisted != null) {
            throw damaged(causeOfUnlisted(unlisted));
        }
        if (logs.isEmpty()) {
            throw damaged("its log, rocksdb/*.log, is missing");
        }
    }

    /** A crash leaves unlisted files too, but their changes are also in the log or in other table files. */
    private @Nullable Path unlistedTableWithLaterChanges() throws IOException {
        for (Map.Entry<Long, Path> table : files.tables().entrySet()) {
            if (!manifest.tables().containsKey(table.getKey())
                    && TableFile.read(table.getValue(), entry -> {}).lastSequence() > survey.unbrokenTo()) {
                return table.getValue();
            }
        }
        return null;
    }

    private static String causeOfUnlisted(Path table) {
        return "the MANIFEST does not name " + nameOf(table) + ", which holds changes that no other file does";
    }

    /** Files and changes seem to be missing when the MANIFEST has lost the records that account for them. */
    private StoreFailure damaged(String cause) {
        return folder.damaged(
                manifest.damageOffset().isEmpty()
                        ? cause
                        : "its MANIFEST is cut short or unreadable at byte "
                                + manifest.damageOffset().getAsLong() + ", and " + cause);
    }
}
