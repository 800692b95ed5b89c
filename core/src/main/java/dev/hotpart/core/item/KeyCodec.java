package dev.hotpart.core.item;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Encodes key values so that byte order is DynamoDB's order.
 *
 * <p>No encoded value is a prefix of another or begins with 0xFF, so several can be joined into one key that sorts by
 * each in turn.
 */
public final class KeyCodec {
    private static final int NEGATIVE = 1;
    private static final int ZERO = 2;
    private static final int POSITIVE = 3;
    private static final int TEXT_OR_BINARY = 4;
    private static final int EXPONENT_BIAS = 130;
    private static final Bytes TERMINATOR = Bytes.wrap(new byte[] {0, 0});

    private KeyCodec() {}

    public static Bytes encode(List<Scalar> values) {
        Bytes encoded = Bytes.EMPTY;
        for (Scalar value : values) {
            encoded = encoded.concat(encode(value));
        }
        return encoded;
    }

    public static Bytes encode(Scalar value) {
        return value instanceof NumberValue number
                ? encodeNumber(number)
                : encodePrefix(value).concat(TERMINATOR);
    }

    /** The bytes that start the encoding of every string or binary that has this one as a prefix. */
    public static Bytes encodePrefix(Scalar value) {
        byte[] raw = value instanceof BinaryValue binary ? binary.bytes().array() : Utf8.encode(value.text());
        int zeros = 0;
        for (byte b : raw) {
            zeros += b == 0 ? 1 : 0;
        }
        ByteBuffer escaped = ByteBuffer.allocate(1 + raw.length + zeros).put((byte) TEXT_OR_BINARY);
        for (byte b : raw) {
            escaped.put(b);
            if (b == 0) {
                escaped.put((byte) 1);
            }
        }
        return Bytes.wrap(escaped.array());
    }

    /** Sign, exponent, digits and a terminator; for a negative number all but the sign are inverted. */
    private static Bytes encodeNumber(NumberValue value) {
        int sign = value.number().signum();
        if (sign == 0) {
            return Bytes.wrap(new byte[] {ZERO});
        }
        int invert = sign < 0 ? 0xFF : 0;
        String digits = value.number().unscaledValue().abs().toString();
        ByteBuffer encoded = ByteBuffer.allocate(digits.length() + 3)
                .put((byte) (sign < 0 ? NEGATIVE : POSITIVE))
                .put((byte) ((value.exponent() + EXPONENT_BIAS) ^ invert));
        for (int i = 0; i < digits.length(); i++) {
            encoded.put((byte) (digits.charAt(i) ^ invert));
        }
        return Bytes.wrap(encoded.put((byte) invert).array());
    }
}
