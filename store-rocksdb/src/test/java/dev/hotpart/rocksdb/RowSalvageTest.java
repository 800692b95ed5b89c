package dev.hotpart.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

class RowSalvageTest {
    @TempDir
    static Path temporary;

    private static History history;
    private static FolderImage crashed;

    private record Salvaged(Path folder, Map<RowKey, Bytes> rows, List<Loss> losses) {
        List<RowKey> wrongRows() {
            return Stream.concat(rows.keySet().stream(), history.latest().keySet().stream())
                    .distinct()
                    .filter(key ->
                            !Objects.equals(rows.get(key), history.latest().get(key)))
                    .toList();
        }
    }

    @BeforeAll
    static void writeFolder() {
        Path folder = temporary.resolve("original");
        history = History.inTwoTableFiles(folder);
        try (Store store = RocksStore.open(folder)) {
            history.write(store, 40);
            crashed = FolderImage.of(folder);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"MANIFEST", "CURRENT", ".mark"})
    void losesNothingWithAFileThatHoldsNoRows(String kind) {
        for (Damage damage : Damage.to(crashed, crashed.last(kind), kind.equals("MANIFEST") ? 2 : 0)) {
            Salvaged salvaged = salvage(damage.image());

            assertThat(salvaged.rows()).as("%s", damage).isEqualTo(history.latest());
            assertThat(salvaged.losses()).as("%s", damage).isEmpty();
        }
    }

    @Test
    void needsNoFormatFile() {
        assertThat(salvage(crashed.without("hotpart.format")).rows()).isEqualTo(history.latest());
        assertThat(salvage(crashed.flipped("hotpart.format", 0, 0)).rows()).isEqualTo(history.latest());
    }

    @ParameterizedTest
    @ValueSource(strings = {".log", ".sst"})
    void admitsEveryRowThatItGetsWrongAndInventsNone(String kind) {
        for (String file : crashed.named(kind)) {
            for (Damage damage : Damage.to(crashed, file, 2)) {
                Salvaged salvaged = salvage(damage.image());

                assertThat(salvaged.wrongRows())
                        .as("%s", damage)
                        .filteredOn(key -> key.space() != History.DROPPED_SPACE
                                || history.latest().containsKey(key))
                        .allMatch(key -> salvaged.losses().stream().anyMatch(loss -> loss.mayInclude(key)));
                salvaged.rows()
                        .forEach((key, value) ->
                                assertThat(history.states).anyMatch(state -> value.equals(state.get(key))));
            }
        }
    }

    @Test
    void aFlippedBitInTheLogCostsOneCommit() {
        String log = crashed.last(".log");

        Salvaged salvaged = salvage(crashed.flipped(log, crashed.size(log) / 10, 0));

        assertThat(salvaged.wrongRows()).hasSizeLessThanOrEqualTo(3);
        assertThat(salvaged.losses())
                .singleElement()
                .extracting(Loss::description)
                .asString()
                .matches("[123] changes to rows are missing.*");
    }

    @Test
    void aFlippedBitInATableFileCostsOneBlock() {
        Salvaged salvaged = salvage(crashed.flipped(crashed.named(".sst").get(0), 100, 0));

        assertThat(salvaged.wrongRows()).hasSizeBetween(1, 14);
        assertThat(salvaged.losses()).singleElement().matches(loss -> loss.mayInclude(64) && !loss.mayInclude(65));
    }

    @Test
    void aTableFileNeedsNoFooter() {
        String table = crashed.last(".sst");

        Salvaged salvaged = salvage(crashed.cut(table, crashed.size(table) - 60));

        assertThat(salvaged.rows()).isEqualTo(history.latest());
        assertThat(salvaged.losses()).isEmpty();
    }

    @Test
    void aTableFileThatIsCutKeepsTheBlocksBeforeTheCut() {
        String table = crashed.named(".sst").get(0);

        Salvaged salvaged = salvage(crashed.cut(table, crashed.size(table) - 4_000));

        assertThat(salvaged.wrongRows()).isNotEmpty().allMatch(key -> key.space() > 65);
    }

    @Test
    void readsCompactedFilesWithNoManifest() throws RocksDBException {
        Path folder = crashed.writeIn(temporary);
        try (Tuning tuning = new Tuning();
                RocksDB rocks =
                        RocksDB.open(tuning.options(), folder.resolve("rocksdb").toString())) {
            rocks.compactRange();
        }
        FolderImage compacted = FolderImage.of(folder);
        assertThat(compacted.named(".sst")).hasSize(1);

        assertThat(salvage(compacted).losses()).isEmpty();
        assertThat(salvage(compacted.without(compacted.last("MANIFEST"))).rows())
                .isEqualTo(history.latest());
    }

    @Test
    void versionsThatWereLostAreNotUsedAgain() {
        RowKey key = history.latest().keySet().iterator().next();
        long lost = versionOfANewWrite(crashed.writeIn(temporary), key);

        assertThat(versionOfANewWrite(
                        salvage(crashed.without(crashed.last(".log"))).folder(), key))
                .isGreaterThan(lost);
    }

    @Test
    void refusesToWriteOverAnythingOrToReadAFolderInUse() {
        Path damaged = crashed.writeIn(temporary);
        Path other = crashed.writeIn(temporary);

        assertThatThrownBy(() -> RowSalvage.run(damaged, other, rows -> 0)).hasMessageContaining("not an empty folder");
        assertThatThrownBy(() -> RowSalvage.run(damaged, damaged.resolve("a/b"), rows -> 0))
                .hasMessageContaining("is inside");
        assertThatThrownBy(() -> RowSalvage.run(temporary, other, rows -> 0))
                .hasMessageContaining("nothing to salvage");
        assertThat(List.of(FolderImage.of(damaged), FolderImage.of(other))).containsOnly(crashed);
        Store server = RocksStore.open(damaged);
        try (server) {
            assertThatThrownBy(() -> RowSalvage.run(damaged, temporary.resolve("new"), rows -> 0))
                    .hasMessageContaining("in use");
        }
    }

    @Test
    void leavesNothingWhenItFails() {
        Path fresh = temporary.resolve("failed");

        assertThatThrownBy(() -> RowSalvage.run(crashed.writeIn(temporary), fresh, rows -> {
                    assertThatThrownBy(() -> RocksStore.open(fresh)).hasMessageContaining("unfinished-salvage");
                    throw new IllegalStateException("halfway");
                }))
                .hasMessage("halfway");

        assertThat(fresh).isEmptyDirectory();
    }

    private static long versionOfANewWrite(Path folder, RowKey key) {
        try (Store store = RocksStore.open(folder)) {
            store.commit(new Commit().put(key, Bytes.EMPTY));
            return store.get(key).version();
        }
    }

    private static Salvaged salvage(FolderImage image) {
        Path damaged = image.writeIn(temporary);
        Path fresh = damaged.resolveSibling(damaged.getFileName() + "-salvaged");
        Salvaged salvaged = RowSalvage.run(
                damaged, fresh, rows -> new Salvaged(fresh, History.rowsOf(rows.store()), rows.losses()));
        assertThat(FolderImage.of(damaged)).isEqualTo(image);
        return salvaged;
    }
}
