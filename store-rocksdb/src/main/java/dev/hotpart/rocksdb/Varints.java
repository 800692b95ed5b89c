package dev.hotpart.rocksdb;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** RocksDB's integers of seven bits to the byte. Each method throws {@link BufferUnderflowException} past the end. */
final class Varints {
    private Varints() {}

    static long read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** Bytes that follow their length. */
    static byte[] readBytes(ByteBuffer in) {
        return take(in, read(in));
    }

    static byte[] take(ByteBuffer in, long length) {
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[(int) length];
        in.get(bytes);
        return bytes;
    }
}
