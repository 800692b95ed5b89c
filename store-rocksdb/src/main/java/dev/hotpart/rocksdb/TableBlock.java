package dev.hotpart.rocksdb;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.hotpart.core.item.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block of a table file, recognised by its own bytes, as RocksDB's table/block_based/block_builder.cc and
 * table/format.cc lay them out.
 *
 * @param pairs empty for a compressed block that is laid out in another way, as an index is
 * @param end the offset of what follows it
 * @param salt what is left of its checksum once its content and offset are taken out. Every intact block of a file has
 *     the same.
 */
record TableBlock(List<Pair> pairs, int end, int salt) {
    private static final byte PLAIN = 0;
    private static final byte LZ4 = 4;
    private static final int TYPE_MULTIPLIER = 0x6B9083D9;
    private static final int RESTART_COUNT_MASK = (1 << 28) - 1;

    record Pair(Bytes key, Bytes value) {}

    /** Null if no block starts here. */
    static @Nullable TableBlock at(ByteBuffer file, int offset) {
        ByteBuffer in = file.duplicate().order(LITTLE_ENDIAN).position(offset);
        try {
            // A plain block begins with the length of the prefix that its first key shares, which is none.
            byte type = file.get(offset) == 0 ? PLAIN : LZ4;
            List<Pair> pairs = type == PLAIN ? pairs(in) : compressedPairs(in);
            if (pairs == null || in.get() != type) {
                return null;
            }
            byte[] stored = new byte[in.position() - 1 - offset];
            file.get(offset, stored);
            int checksum = (int) Hashing.xxh3_64().hashBytesToLong(stored) ^ (type * TYPE_MULTIPLIER);
            int salt = (in.getInt() - checksum) ^ offset;
            return new TableBlock(pairs, in.position(), salt);
        } catch (BufferUnderflowException notABlock) {
            return null;
        }
    }

    private static @Nullable List<Pair> compressedPairs(ByteBuffer in) {
        long size = Varints.read(in);
        byte[] expanded = size <= 0 || size > Integer.MAX_VALUE ? null : Lz4.expand(in, (int) size);
        if (expanded == null) {
            return null;
        }
        try {
            List<Pair> pairs = pairs(ByteBuffer.wrap(expanded).order(LITTLE_ENDIAN));
            return pairs == null ? List.of() : pairs;
        } catch (BufferUnderflowException anotherLayout) {
            return List.of();
        }
    }

    /** The pairs are followed by the offsets of some of them, the first being 0, and by the count of those. */
    private static @Nullable List<Pair> pairs(ByteBuffer in) {
        List<Pair> pairs = new ArrayList<>();
        byte[] key = {};
        int start = in.position();
        while (in.remaining() >= Integer.BYTES && in.getInt(in.position()) != 0) {
            long shared = Varints.read(in);
            long unshared = Varints.read(in);
            long valueLength = Varints.read(in);
            if (shared < 0 || shared > key.length) {
                return null;
            }
            byte[] rest = Varints.take(in, unshared);
            key = Arrays.copyOf(key, (int) shared + rest.length);
            System.arraycopy(rest, 0, key, (int) shared, rest.length);
            pairs.add(new Pair(Bytes.wrap(key), Bytes.wrap(Varints.take(in, valueLength))));
        }
        int length = in.position() - start;
        in.getInt();
        // A pair takes at least three bytes, so no offset can be mistaken for the count.
        for (int restarts = 1; restarts <= pairs.size(); restarts++) {
            int next = in.getInt();
            if ((next & RESTART_COUNT_MASK) == restarts) {
                return pairs;
            } else if (next <= 0 || next >= length) {
                break;
            }
        }
        return null;
    }
}
