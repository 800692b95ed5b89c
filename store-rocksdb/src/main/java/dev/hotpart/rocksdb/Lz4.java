package dev.hotpart.rocksdb;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Expands an LZ4 block whose compressed length is unknown, from bytes that may be no block at all. The libraries need
 * that length, or the whole output allocated before the first byte is checked.
 */
final class Lz4 {
    private static final int MORE = 15;
    private static final int MIN_MATCH = 4;

    private Lz4() {}

    /** Leaves the little-endian input after the block. Null if it does not hold one of this size. */
    static byte @Nullable [] expand(ByteBuffer in, int size) {
        byte[] out = new byte[0];
        int done = 0;
        while (true) {
            int token = in.get() & 0xFF;
            long literals = length(in, token >>> 4);
            if (literals > size - done || literals > in.remaining()) {
                return null;
            }
            out = withRoom(out, done + (int) literals, size);
            in.get(out, done, (int) literals);
            done += (int) literals;
            if (done == size) {
                return out;
            }
            int distance = in.getChar();
            long match = length(in, token & MORE) + MIN_MATCH;
            if (distance == 0 || distance > done || match > size - done) {
                return null;
            }
            out = withRoom(out, done + (int) match, size);
            // A match may overlap what it writes.
            for (int end = done + (int) match; done < end; done++) {
                out[done] = out[done - distance];
            }
        }
    }

    private static long length(ByteBuffer in, int start) {
        long length = start;
        for (int next = start == MORE ? 0xFF : 0; next == 0xFF; length += next) {
            next = in.get() & 0xFF;
        }
        return length;
    }

    private static byte[] withRoom(byte[] out, int needed, int size) {
        return needed <= out.length ? out : Arrays.copyOf(out, (int) Math.min(size, 2L * needed));
    }
}
