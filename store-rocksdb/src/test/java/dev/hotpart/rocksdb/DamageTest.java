package dev.hotpart.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged folder opens whole or is refused untouched, unless the damage is past the mark. */
class DamageTest {
    private static final String MARK = "hotpart.mark";

    @TempDir
    static Path temporary;

    private static History history;
    private static FolderImage stopped;
    private static Map<RowKey, Bytes> rowsWhenStopped;
    private static FolderImage earlier;
    private static int earlierState;
    private static FolderImage crashed;

    /** @param rows null if it was refused */
    private record Outcome(Map<RowKey, Bytes> rows, String refusal, List<String> warnings) {}

    @BeforeAll
    static void writeFolders() {
        Path folder = temporary.resolve("original");
        history = History.inTwoTableFiles(folder);
        stopped = FolderImage.of(folder);
        rowsWhenStopped = history.latest();
        try (Store store = RocksStore.open(folder)) {
            history.write(store, 40);
            earlier = FolderImage.of(folder);
            earlierState = history.states.size() - 1;
            history.write(store, 60);
            crashed = FolderImage.of(folder);
        }
    }

    @ParameterizedTest
    @CsvSource({"MANIFEST,25", "CURRENT,8", ".log,25", ".sst,15", "OPTIONS,0", "IDENTITY,1", ".format,4", ".mark,1"})
    void opensWholeOrIsRefusedUntouched(String kind, int offsets) {
        assertWholeOrRefused(stopped, rowsWhenStopped, kind, offsets);
        assertWholeOrRefused(crashed, history.latest(), kind, offsets);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MANIFEST", ".sst"})
    void findsDamageToTableFilesAndTheirListWithNoMark(String kind) {
        assertWholeOrRefused(stopped.without(MARK), rowsWhenStopped, kind, 8);
        assertWholeOrRefused(crashed.without(MARK), history.latest(), kind, 8);
    }

    @Test
    void refusesAFlippedBitNearTheEndOfATableFile() {
        String table = stopped.last(".sst");
        // Its filter, index, range deletions, properties and footer.
        for (int fromEnd = 1; fromEnd < 1_500; fromEnd += 23) {
            assertThat(open(stopped.flipped(table, stopped.size(table) - fromEnd, 3))
                            .refusal())
                    .contains("is damaged");
        }
    }

    @Test
    void opensWithAWarningWhenTheDamageIsPastTheMark() {
        FolderImage afterPowerCut = crashed.with(MARK, earlier.files().get(MARK));
        String log = crashed.last(".log");
        int marked = earlier.size(log);
        List<Damage> damages =
                new ArrayList<>(List.of(new Damage(log, "cut at the mark", afterPowerCut.cut(log, marked))));
        damages.addAll(Damage.to(afterPowerCut, log, 12));

        for (Damage damage : damages) {
            Bytes left = damage.image().files().getOrDefault(log, Bytes.EMPTY);
            Outcome outcome = open(damage.image());
            if (left.startsWith(earlier.files().get(log))) {
                assertThat(history.states.lastIndexOf(outcome.rows()))
                        .as("%s", damage)
                        .isGreaterThanOrEqualTo(earlierState);
                assertThat(outcome.warnings()).singleElement().asString().contains("was not closed cleanly");
            } else {
                assertThat(outcome.refusal()).as("%s", damage).contains("is damaged");
            }
        }
    }

    @Test
    void opensWholeWhenAnUnacknowledgedWriteIsTorn() {
        String log = earlier.last(".log");

        Outcome outcome = open(earlier.with(
                log, crashed.cut(log, earlier.size(log) + 10).files().get(log)));

        assertThat(outcome.rows()).isEqualTo(history.states.get(earlierState));
        assertThat(outcome.warnings())
                .singleElement()
                .asString()
                .contains("from byte " + earlier.size(log) + " of " + log);
    }

    @Test
    void refusesALostLogThatALaterOneFollows() throws IOException {
        FolderImage twoLogs = withLogSplitInTwo();
        String first = twoLogs.named(".log").get(0);

        assertThat(open(twoLogs).rows()).isEqualTo(history.latest());
        assertThat(open(twoLogs.without(first)).refusal()).contains("are in no log");
        assertThat(open(twoLogs.without(first).without(MARK)).refusal()).contains("are in no log");
    }

    @Test
    void appliesNothingThatFollowsAGapPastTheMark() throws IOException {
        FolderImage twoLogs = withLogSplitInTwo();
        Mark mark = Mark.read(crashed.writeIn(temporary).resolve(MARK)).orElseThrow();
        Mark stop = Mark.read(stopped.writeIn(temporary).resolve(MARK)).orElseThrow();
        Mark atStart = new Mark(stop.sequence(), stop.time(), mark.manifest(), false);

        Outcome outcome = open(twoLogs.cut(twoLogs.named(".log").get(0), 0).with(MARK, Bytes.wrap(atStart.bytes())));

        assertThat(outcome.rows()).isEqualTo(rowsWhenStopped);
        assertThat(outcome.warnings()).singleElement().asString().contains("The log is dropped");
    }

    @Test
    void findsWhatItCanInALogThatNoMarkCovers() {
        String log = crashed.last(".log");
        // The second case is a stale mark, left when an older Hotpart that keeps none has run since.
        for (FolderImage unmarked : List.of(
                crashed.without(MARK), crashed.with(MARK, stopped.files().get(MARK)))) {
            assertThat(open(unmarked)).isEqualTo(new Outcome(history.latest(), null, List.of()));
            assertThat(open(unmarked.flipped(log, crashed.size(log) / 10, 0)).refusal())
                    .contains(log + " is unreadable");
            assertThat(open(unmarked.without(log)).refusal()).contains("*.log, is missing");
            assertThat(open(unmarked.cut(log, crashed.size(log) - 1)).warnings())
                    .singleElement()
                    .asString()
                    .contains("cannot tell whether acknowledged writes were lost");
        }
    }

    @Test
    void aCleanStopNeedsNoLogAndGivesNoWarning() {
        assertThat(open(stopped.without(stopped.last(".log"))))
                .isEqualTo(new Outcome(rowsWhenStopped, null, List.of()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Mark.COPY_SPACING})
    void eitherCopyOfTheMarkIsEnough(int copy) {
        String log = crashed.last(".log");

        assertThat(open(crashed.flipped(MARK, copy, 6)).rows()).isEqualTo(history.latest());
        assertThat(open(crashed.flipped(MARK, copy, 6).cut(log, 100)).refusal()).contains("had been saved by");
    }

    @Test
    void warnsOfAMarkThatIsUnreadable() {
        assertThat(open(stopped.cut(MARK, 5)).warnings())
                .singleElement()
                .asString()
                .contains("is unreadable");
    }

    @Test
    void anEmptiedFormatFileDoesNotPassForANewFolder() {
        assertThat(open(crashed.cut("hotpart.format", 0).without(crashed.last(".log")))
                        .refusal())
                .contains("is damaged");
    }

    @Test
    void writesGoOnWhenTheMarkCannotBeWritten() throws IOException {
        Path folder = stopped.without(MARK).writeIn(temporary);
        Files.createSymbolicLink(folder.resolve(MARK), folder.resolve("nowhere/mark"));
        List<String> warnings = new ArrayList<>();

        try (Store store = RocksStore.open(folder, warnings::add)) {
            new History().write(store, 3);
        }

        assertThat(warnings).singleElement().asString().contains("cannot write " + folder.resolve(MARK));
    }

    private static void assertWholeOrRefused(FolderImage image, Map<RowKey, Bytes> rows, String kind, int offsets) {
        assertThat(image.named(kind)).isNotEmpty();
        for (String file : image.named(kind)) {
            for (Damage damage : Damage.to(image, file, offsets)) {
                Outcome outcome = open(damage.image());
                if (outcome.refusal() == null) {
                    assertThat(outcome.rows()).as("%s", damage).isEqualTo(rows);
                    assertThat(file).as("%s opened", damage).doesNotEndWith(".sst");
                } else {
                    assertThat(outcome.refusal()).as("%s", damage).containsAnyOf("hotpart salvage", "a newer Hotpart");
                    assertThat(file).as("%s was refused", damage).doesNotContain("OPTIONS", "IDENTITY", MARK);
                }
            }
        }
    }

    /** What RocksDB has while a full write buffer is being flushed. Records from the last block fit in a first one. */
    private static FolderImage withLogSplitInTwo() throws IOException {
        String log = crashed.last(".log");
        List<Long> starts = new ArrayList<>();
        RecordFile.read(crashed.writeIn(temporary).resolve(log), new RecordFile.Listener() {
            @Override
            public void intact(ByteBuffer record, long offset) {
                starts.add(offset);
            }

            @Override
            public void unreadable(long offset) {
                throw new AssertionError(offset);
            }
        });
        int split = starts.stream()
                .filter(start -> start >> 15 == crashed.size(log) >> 15)
                .findFirst()
                .orElseThrow()
                .intValue();
        Bytes rest = Bytes.wrap(Arrays.copyOfRange(crashed.files().get(log).array(), split, crashed.size(log)));
        return crashed.cut(log, split).with("rocksdb/000900.log", rest);
    }

    private static Outcome open(FolderImage image) {
        Path folder = image.writeIn(temporary);
        List<String> warnings = new ArrayList<>();
        Store store;
        try {
            store = RocksStore.open(folder, warnings::add);
        } catch (StoreFailure refusal) {
            assertThat(FolderImage.of(folder)).as(refusal.getMessage()).isEqualTo(image);
            return new Outcome(null, refusal.getMessage(), warnings);
        }
        try (store) {
            return new Outcome(History.rowsOf(store), null, warnings);
        }
    }
}
