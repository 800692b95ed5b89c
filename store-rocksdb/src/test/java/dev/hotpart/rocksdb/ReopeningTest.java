package dev.hotpart.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReopeningTest {
    private static final RowKey KEY = new RowKey(7, new Position(5, Bytes.utf8("p"), Bytes.utf8("s")));

    @TempDir
    Path folder;

    @Test
    void rowsAndDropsOutliveTheStore() {
        RowKey dropped = new RowKey(8, KEY.position());
        try (Store store = RocksStore.open(folder)) {
            store.commit(new Commit().put(KEY, Bytes.utf8("kept")).put(dropped, Bytes.EMPTY));
            store.drop(dropped.space());
        }

        try (Store store = RocksStore.open(folder)) {
            assertThat(store.get(KEY).value()).isEqualTo(Bytes.utf8("kept"));
            assertThat(store.get(dropped)).isNull();
        }
    }

    @Test
    void versionsDoNotRepeatAfterEverythingIsDeletedAndTheStoreReopened() {
        List<Long> versions = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            try (Store store = RocksStore.open(folder)) {
                store.commit(new Commit().put(KEY, Bytes.EMPTY));
                versions.add(store.get(KEY).version());
                store.drop(KEY.space());
                store.drop(0);
            }
        }

        assertThat(versions).doesNotHaveDuplicates().doesNotContain(Commit.ABSENT);
    }

    @Test
    void aClosedStoreFailsRatherThanCrashing() {
        Store store = RocksStore.open(folder);
        store.close();
        store.close();

        assertThatThrownBy(() -> store.get(KEY))
                .isInstanceOf(StoreFailure.class)
                .hasMessageContaining("closed");
        assertThatThrownBy(() -> store.drop(1)).isInstanceOf(StoreFailure.class);
    }

    @Test
    void aFileDamagedWhileOpenIsAnErrorAndNotAnEmptyRange() throws IOException {
        try (Store store = RocksStore.open(folder)) {
            store.commit(new Commit().put(KEY, Bytes.utf8("value")));
        }

        try (Store store = RocksStore.open(folder)) {
            try (DirectoryStream<Path> tables = Files.newDirectoryStream(folder.resolve("rocksdb"), "*.sst")) {
                for (Path table : tables) {
                    byte[] bytes = Files.readAllBytes(table);
                    bytes[10] ^= 1;
                    Files.write(table, bytes);
                }
            }

            assertThatThrownBy(() -> store.range(KeyRange.all(KEY.space()), true, 10))
                    .isInstanceOf(StoreFailure.class)
                    .hasMessageContaining("checksum");
            assertThatThrownBy(() -> store.getAll(List.of(KEY)))
                    .isInstanceOf(StoreFailure.class)
                    .hasMessageContaining("checksum");
            assertThatThrownBy(() -> store.get(KEY))
                    .isInstanceOf(StoreFailure.class)
                    .hasMessageContaining("checksum");
        }
    }
}
