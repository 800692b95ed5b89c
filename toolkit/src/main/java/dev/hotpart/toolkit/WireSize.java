package dev.hotpart.toolkit;

import java.util.Map;
import java.util.function.ToLongFunction;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * An upper bound on the bytes that attributes take as JSON in a request, which can be several times their size as an
 * item.
 */
final class WireSize {
    /** The braces, the quoted name of the type and the colon around a value. */
    private static final int TYPE_BYTES = "{\"S\":}".length();

    /** What {@code BOOL} or {@code NULL} and its value add to that. */
    private static final int FLAG_BYTES = 8;

    private static final int ESCAPE_BYTES = 6;

    private WireSize() {}

    static long of(Map<String, AttributeValue> attributes) {
        return enclosed(attributes.entrySet(), entry -> ofText(entry.getKey()) + 1 + ofValue(entry.getValue()));
    }

    private static long ofValue(AttributeValue value) {
        // The builder takes a value of no type, or of two. DynamoDB is left to refuse it.
        if (value == null || value.type() == null) {
            return TYPE_BYTES;
        }
        return TYPE_BYTES
                + switch (value.type()) {
                    case S -> ofText(value.s());
                    case N -> ofText(value.n());
                    case B -> ofBinary(value.b());
                    case SS -> 1 + enclosed(value.ss(), WireSize::ofText);
                    case NS -> 1 + enclosed(value.ns(), WireSize::ofText);
                    case BS -> 1 + enclosed(value.bs(), WireSize::ofBinary);
                    case L -> enclosed(value.l(), WireSize::ofValue);
                    case M -> of(value.m());
                    case BOOL, NUL, UNKNOWN_TO_SDK_VERSION -> FLAG_BYTES;
                };
    }

    /** Two brackets, and each element with a comma. */
    private static <T> long enclosed(Iterable<T> elements, ToLongFunction<T> size) {
        long bytes = 2;
        for (T element : elements) {
            bytes += 1 + (element == null ? "null".length() : size.applyAsLong(element));
        }
        return bytes;
    }

    private static long ofBinary(SdkBytes binary) {
        return 2 + (binary.asByteArrayUnsafe().length + 2L) / 3 * 4;
    }

    private static long ofText(String text) {
        return 2 + text.chars().mapToLong(unit -> ofCharacter((char) unit)).sum();
    }

    /** The SDK escapes control characters, and each half of a surrogate pair. */
    private static int ofCharacter(char unit) {
        if (unit < ' ' || Character.isSurrogate(unit)) {
            return ESCAPE_BYTES;
        }
        if (unit < 0x80) {
            return unit == '"' || unit == '\\' ? 2 : 1;
        }
        return unit < 0x800 ? 2 : 3;
    }
}
