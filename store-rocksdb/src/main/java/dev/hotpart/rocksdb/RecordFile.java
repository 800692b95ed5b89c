package dev.hotpart.rocksdb;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a log or a MANIFEST, as RocksDB's db/log_writer.h lays them out. RocksDB's own reader does not
 * say where the damage is, and discards the whole 32 KB block.
 */
final class RecordFile {
    private static final int BLOCK_BYTES = 32 << 10;
    private static final int HEADER_BYTES = 7;
    private static final int LENGTH_OFFSET = 4;
    private static final int TYPE_OFFSET = 6;
    private static final int CRC_MASK = 0xA282EAD8;

    private static final byte WHOLE = 1;
    private static final byte FIRST = 2;
    private static final byte LAST = 4;

    interface Listener {
        void intact(ByteBuffer record, long offset);

        /** Told once for each stretch of the file that holds no whole record. */
        void unreadable(long offset);
    }

    private final Listener listener;
    private @Nullable ByteArrayOutputStream begun;
    private long begunAt;
    private boolean isInDamage;

    private RecordFile(Listener listener) {
        this.listener = listener;
    }

    static void read(Path file, Listener listener) throws IOException {
        RecordFile reader = new RecordFile(listener);
        try (InputStream in = Files.newInputStream(file)) {
            long offset = 0;
            for (byte[] block = in.readNBytes(BLOCK_BYTES); block.length > 0; block = in.readNBytes(BLOCK_BYTES)) {
                reader.readBlock(block, offset);
                offset += block.length;
            }
            if (reader.begun != null) {
                reader.damageAt(offset);
            }
        }
    }

    private void readBlock(byte[] bytes, long offset) {
        ByteBuffer block = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        int at = 0;
        // The end of a block is padding if no header would fit there.
        while (at < block.limit() && at + HEADER_BYTES <= BLOCK_BYTES) {
            if (isFragment(block, at)) {
                int length = block.getChar(at + LENGTH_OFFSET);
                add(block.get(at + TYPE_OFFSET), bytes, at + HEADER_BYTES, length, offset + at);
                at += HEADER_BYTES + length;
            } else {
                damageAt(offset + at++);
            }
        }
    }

    private static boolean isFragment(ByteBuffer block, int at) {
        if (at + HEADER_BYTES > block.limit()) {
            return false;
        }
        int length = block.getChar(at + LENGTH_OFFSET);
        byte type = block.get(at + TYPE_OFFSET);
        if (type < WHOLE || type > LAST || at + HEADER_BYTES + length > block.limit()) {
            return false;
        }
        CRC32C crc = new CRC32C();
        crc.update(block.slice(at + TYPE_OFFSET, 1 + length));
        return Integer.rotateRight((int) crc.getValue(), 15) + CRC_MASK == block.getInt(at);
    }

    private void add(byte type, byte[] block, int from, int length, long offset) {
        if (type == WHOLE || type == FIRST) {
            if (begun != null) {
                damageAt(offset);
            }
            begun = new ByteArrayOutputStream(length);
            begunAt = offset;
        }
        if (begun == null) {
            damageAt(offset);
            return;
        }
        begun.write(block, from, length);
        if (type == WHOLE || type == LAST) {
            ByteBuffer record = ByteBuffer.wrap(begun.toByteArray()).order(LITTLE_ENDIAN);
            begun = null;
            isInDamage = false;
            listener.intact(record, begunAt);
        }
    }

    private void damageAt(long offset) {
        if (!isInDamage) {
            listener.unreadable(begun == null ? offset : begunAt);
        }
        isInDamage = true;
        begun = null;
    }
}
