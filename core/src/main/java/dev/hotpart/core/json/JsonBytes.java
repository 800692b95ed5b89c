package dev.hotpart.core.json;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers what a generator writes, and JSON that is already encoded. Items make up most of a reply, so they are only
 * noted, and each is copied once, into an array of the right size.
 */
public final class JsonBytes extends ByteArrayOutputStream {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Splice(int at, byte[] bytes, int from) {}

    private final List<Splice> splices = new ArrayList<>(0);
    private int splicedBytes;

    public JsonBytes(int capacity) {
        super(capacity);
    }

    /** Appends the rest of an array, which must not change afterwards. */
    public void splice(byte[] bytes, int from) {
        splices.add(new Splice(count, bytes, from));
        splicedBytes += bytes.length - from;
    }

    /** Nothing may be written afterwards. */
    public byte[] finish() {
        if (splices.isEmpty() && count == buf.length) {
            return buf;
        }
        ByteBuffer whole = ByteBuffer.allocate(count + splicedBytes);
        int done = 0;
        for (Splice splice : splices) {
            whole.put(buf, done, splice.at() - done)
                    .put(splice.bytes(), splice.from(), splice.bytes().length - splice.from());
            done = splice.at();
        }
        return whole.put(buf, done, count - done).array();
    }
}
