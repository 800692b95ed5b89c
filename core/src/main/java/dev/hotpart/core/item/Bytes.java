package dev.hotpart.core.item;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable byte string that sorts as unsigned bytes. */
public final class Bytes implements Comparable<Bytes> {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    /** Sorts after every byte string that does not begin with 0xFF, as no key does. */
    public static final Bytes END = new Bytes(new byte[] {(byte) 0xFF});

    private final byte[] bytes;

    private Bytes(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Takes the array over: the caller must not change it afterwards. */
    public static Bytes wrap(byte[] bytes) {
        return new Bytes(bytes);
    }

    public static Bytes utf8(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    /** Big-endian, so that numbers from zero up sort in order. */
    public static Bytes ofLong(long number) {
        return new Bytes(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }

    /** The array itself, which the caller must not change. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return bytes.length;
    }

    public long leadingLong() {
        return ByteBuffer.wrap(bytes).getLong();
    }

    public Bytes concat(Bytes tail) {
        byte[] joined = Arrays.copyOf(bytes, bytes.length + tail.bytes.length);
        System.arraycopy(tail.bytes, 0, joined, bytes.length, tail.bytes.length);
        return new Bytes(joined);
    }

    /** The least byte string after this one. */
    public Bytes next() {
        return new Bytes(Arrays.copyOf(bytes, bytes.length + 1));
    }

    /** The least byte string after all that begin with this one. */
    public Bytes pastPrefix() {
        for (int i = bytes.length - 1; i >= 0; i--) {
            if (bytes[i] != (byte) 0xFF) {
                byte[] bound = Arrays.copyOf(bytes, i + 1);
                bound[i]++;
                return new Bytes(bound);
            }
        }
        return END;
    }

    public boolean startsWith(Bytes prefix) {
        int length = prefix.length();
        return length <= length() && Arrays.equals(bytes, 0, length, prefix.bytes, 0, length);
    }

    public boolean contains(Bytes part) {
        // Latin-1 maps each byte to one character.
        return part.length() <= length()
                && Substrings.contains(new String(bytes, ISO_8859_1), new String(part.bytes, ISO_8859_1));
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes);
    }
}
