package dev.hotpart.rocksdb;

import static dev.hotpart.rocksdb.RocksFiles.nameOf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads every intact entry of a folder, without RocksDB, and accounts for the others. */
final class DamagedFolder {
    private final RocksFiles files;
    private final Consumer<Entry> reader;
    private final long manifestNumber;
    private final Manifest manifest;
    private final Collection<Path> logs;
    private final @Nullable Mark mark;
    private final List<Loss> losses = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    /** @param doubts what could not be checked */
    record Account(List<Loss> losses, List<String> doubts) {}

    private DamagedFolder(Path folder, Consumer<Entry> reader) throws IOException {
        this.reader = reader;
        files = new RocksFiles(folder.resolve(DataFolder.ROWS));
        NavigableMap<Long, Path> manifests = files.manifests();
        long named = files.currentManifest();
        manifestNumber = manifests.containsKey(named) || manifests.isEmpty() ? named : manifests.lastKey();
        manifest = manifests.isEmpty() ? Manifest.NONE : Manifest.read(files.manifest(manifestNumber));
        logs = files.logs().tailMap(manifest.firstLog()).values();
        mark = Mark.read(folder.resolve(DataFolder.MARK)).orElse(null);
    }

    /** @param reader is given older files first */
    static Account read(Path folder, Consumer<Entry> reader) throws IOException {
        DamagedFolder damaged = new DamagedFolder(folder, reader);
        damaged.readLogs(damaged.readTableFiles());
        return new Account(List.copyOf(damaged.losses), List.copyOf(damaged.doubts));
    }

    /** Returns the sequence number of the last change that was flushed to a table file. */
    private long readTableFiles() throws IOException {
        NavigableMap<Long, Path> present = files.tables();
        present.keySet().removeAll(manifest.replaced());
        boolean lacksListedFiles =
                !present.keySet().containsAll(manifest.tables().keySet());
        long listedTo = LogSurvey.of(logs, manifest.flushed(), batch -> {}).unbrokenTo();
        long flushed = manifest.flushed();
        boolean isListIncomplete = manifest.damageOffset().isPresent();
        for (Map.Entry<Long, Path> file : present.entrySet()) {
            TableFile.Outcome outcome = TableFile.read(file.getValue(), reader);
            Manifest.ListedFile listed = manifest.tables().get(file.getKey());
            boolean isAhead = outcome.lastSequence() > listedTo;
            // Any other file is from a flush or compaction that a crash cut short. Its sources remain, so nothing is
            // lost.
            if (listed != null
                    || isAhead
                    || lacksListedFiles
                    || manifest.damageOffset().isPresent()) {
                account(file.getValue(), outcome, listed == null ? KeySpan.ALL : listed.keys());
            }
            isListIncomplete |= isAhead;
            flushed = Math.max(flushed, outcome.lastSequence());
        }
        accountForMissingFiles(present);
        if (isListIncomplete) {
            doubts.add("The MANIFEST is missing or incomplete. Every table file in the folder was read, but one that "
                    + "had been deleted as well might not be noticed.");
        }
        return flushed;
    }

    private void account(Path file, TableFile.Outcome outcome, KeySpan keys) {
        if (outcome.missing().isEmpty()) {
            return;
        }
        String extent = outcome.entriesLost().isPresent()
                ? outcome.entriesLost().getAsLong() + " of the rows in " + nameOf(file) + " are unreadable."
                : nameOf(file) + " is cut short or unreadable near its end, and how many rows that cost is unknown.";
        losses.add(new Loss(extent, outcome.missing().stream().map(keys::within).toList()));
    }

    private void accountForMissingFiles(NavigableMap<Long, Path> present) {
        manifest.tables().forEach((number, table) -> {
            if (!present.containsKey(number)) {
                boolean mayBeCompacted = !manifest.tables()
                        .keySet()
                        .containsAll(present.tailMap(number).keySet());
                losses.add(new Loss(
                        nameOf(files.table(number)) + ", of " + table.bytes() + " bytes, is missing."
                                + (mayBeCompacted
                                        ? " Its rows may be in the newer files that the MANIFEST does not name, "
                                                + "which were read."
                                        : ""),
                        List.of(table.keys())));
            }
        });
    }

    private void readLogs(long flushed) throws IOException {
        LogSurvey survey = LogSurvey.of(logs, flushed, batch -> batch.entries().forEach(reader));
        for (LogSurvey.Gap gap : survey.gaps()) {
            losses.add(Loss.anywhere(gap.changes() + " changes to rows are missing: " + gap.cause()
                    + ". The intact records after them were applied."));
        }
        LogSurvey.LogOffset end = survey.tornEnd();
        if (mark != null && mark.sequence() > survey.last()) {
            losses.add(Loss.anywhere("The last " + (mark.sequence() - survey.last())
                    + " changes to rows that had been saved by " + mark.time() + " are missing."));
        } else if (mark != null && mark.manifest() == manifestNumber) {
            if (!mark.isStopped()) {
                doubts.add("The folder was not closed cleanly. The loss of a write after its mark, made at "
                        + mark.time() + ", could not be told from a torn one.");
            }
        } else if (end != null) {
            losses.add(Loss.anywhere(nameOf(end.log()) + " is cut short or unreadable at byte " + end.offset()
                    + ", and there is no mark to say whether acknowledged writes followed."));
        } else if (logs.isEmpty()) {
            losses.add(Loss.anywhere("The log is missing, and there is no mark to say whether it held any writes."));
        } else {
            doubts.add("There is no mark of the latest writes, so a log that was cut between two records could not "
                    + "be noticed.");
        }
    }
}
