package dev.hotpart.rocksdb;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.hotpart.core.item.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads every intact block of a table file, with no need of its index or footer. RocksDB's own reader needs both, and
 * hides deletions and sequence numbers, without which files cannot be merged.
 */
final class TableFile {
    private static final Bytes ENTRY_COUNT = Bytes.utf8("rocksdb.num.entries");
    private static final Bytes DATA_SIZE = Bytes.utf8("rocksdb.data.size");

    /**
     * @param missing the keys among which entries could not be read
     * @param entriesLost unknown if the file's own count is unreadable too
     */
    record Outcome(long lastSequence, List<KeySpan> missing, OptionalLong entriesLost) {}

    private final Consumer<Entry> reader;
    private final List<KeySpan> missing = new ArrayList<>();
    private OptionalLong entriesWritten = OptionalLong.empty();
    private long dataBytes = Long.MAX_VALUE;
    private long entriesRead;
    private long lastSequence;
    private Bytes lastKey = KeySpan.ALL.first();
    private int endOfRows;

    private TableFile(Consumer<Entry> reader) {
        this.reader = reader;
    }

    static Outcome read(Path path, Consumer<Entry> reader) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            long size = Math.min(channel.size(), Integer.MAX_VALUE);
            return new TableFile(reader).readBlocks(channel.map(FileChannel.MapMode.READ_ONLY, 0, size));
        }
    }

    private Outcome readBlocks(ByteBuffer file) {
        OptionalInt salt = saltOf(file);
        for (int at = 0; salt.isPresent() && at < file.limit(); ) {
            TableBlock block = TableBlock.at(file, at);
            if (block != null && block.salt() == salt.getAsInt()) {
                readBlock(block, at);
                at = block.end();
            } else {
                at++;
            }
        }
        OptionalLong lost =
                entriesWritten.stream().map(written -> written - entriesRead).findAny();
        if (lost.orElse(1) == 0) {
            return new Outcome(lastSequence, List.of(), lost);
        }
        if (endOfRows < dataBytes) {
            missing.add(new KeySpan(lastKey, KeySpan.ALL.last()));
        }
        // With every row there, what is lost may be the deletion of a range, which could lie anywhere.
        return new Outcome(lastSequence, missing.isEmpty() ? List.of(KeySpan.ALL) : List.copyOf(missing), lost);
    }

    /**
     * The first salt that two blocks share, since the footer that holds it may be gone. A chance match is one in 2^32.
     */
    private static OptionalInt saltOf(ByteBuffer file) {
        Set<Integer> seen = new HashSet<>();
        for (int at = 0; at < file.limit(); ) {
            TableBlock block = TableBlock.at(file, at);
            if (block != null && !seen.add(block.salt())) {
                return OptionalInt.of(block.salt());
            }
            at = block == null ? at + 1 : block.end();
        }
        return OptionalInt.empty();
    }

    private void readBlock(TableBlock block, int offset) {
        boolean followsDamage = offset > endOfRows;
        for (TableBlock.Pair pair : block.pairs()) {
            byte[] key = pair.key().array();
            // Every key of Hotpart's begins with a zero, and no name of RocksDB's does.
            if (key.length <= Long.BYTES || key[0] != 0) {
                readProperty(pair);
                continue;
            }
            long ending = ByteBuffer.wrap(key).order(LITTLE_ENDIAN).getLong(key.length - Long.BYTES);
            Entry.Kind kind = Entry.Kind.of((byte) ending);
            if (kind == null) {
                continue;
            }
            Entry entry = new Entry(
                    ending >>> 8, kind, Bytes.wrap(Arrays.copyOf(key, key.length - Long.BYTES)), pair.value());
            if (kind != Entry.Kind.DELETE_RANGE) {
                if (followsDamage) {
                    missing.add(new KeySpan(lastKey, entry.key()));
                    followsDamage = false;
                }
                lastKey = entry.key();
                endOfRows = block.end();
            }
            entriesRead++;
            lastSequence = Math.max(lastSequence, entry.sequence());
            reader.accept(entry);
        }
    }

    private void readProperty(TableBlock.Pair property) {
        ByteBuffer value = ByteBuffer.wrap(property.value().array());
        if (property.key().equals(ENTRY_COUNT)) {
            entriesWritten = OptionalLong.of(Varints.read(value));
        } else if (property.key().equals(DATA_SIZE)) {
            dataBytes = Varints.read(value);
        }
    }
}
