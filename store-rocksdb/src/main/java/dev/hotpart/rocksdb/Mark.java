package dev.hotpart.rocksdb;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * How far the data is known to have reached the disk. Its file holds two copies, in different pages.
 *
 * @param sequence every change up to this one has been synced
 * @param manifest RocksDB starts a new MANIFEST whenever it opens, so another number shows that a Hotpart which keeps
 *     no mark may have written since
 * @param isStopped whether the server stopped cleanly, with every change in a table file
 */
record Mark(long sequence, Instant time, long manifest, boolean isStopped) {
    static final int COPIES = 2;
    static final int COPY_SPACING = 4096;

    private static final int CONTENT_BYTES = 3 * Long.BYTES + 1;
    private static final int BYTES = CONTENT_BYTES + Integer.BYTES;

    /** The later of the copies that are intact. */
    static Optional<Mark> read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer copies = ByteBuffer.wrap(in.readNBytes(COPIES * COPY_SPACING));
            return IntStream.range(0, COPIES)
                    .map(copy -> copy * COPY_SPACING)
                    .filter(at -> at + BYTES <= copies.limit())
                    .mapToObj(at -> copies.slice(at, BYTES))
                    .filter(copy -> copy.getInt(CONTENT_BYTES) == checksum(copy))
                    .map(copy -> new Mark(
                            copy.getLong(), Instant.ofEpochMilli(copy.getLong()), copy.getLong(), copy.get() == 1))
                    .max(Comparator.comparingLong(Mark::sequence).thenComparingLong(Mark::manifest));
        }
    }

    byte[] bytes() {
        ByteBuffer copy = ByteBuffer.allocate(BYTES)
                .putLong(sequence)
                .putLong(time.toEpochMilli())
                .putLong(manifest)
                .put((byte) (isStopped ? 1 : 0));
        return copy.putInt(checksum(copy)).array();
    }

    private static int checksum(ByteBuffer copy) {
        CRC32C crc = new CRC32C();
        crc.update(copy.slice(0, CONTENT_BYTES));
        return (int) crc.getValue();
    }
}
