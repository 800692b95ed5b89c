package dev.hotpart.testkit;

import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Short ways to write items. Strings, numbers and booleans stand for their attribute values. */
public final class Items {
    private Items() {}

    /** Names and values in turn. */
    public static Map<String, AttributeValue> item(Object... namesAndValues) {
        Map<String, AttributeValue> item = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            item.put((String) namesAndValues[i], value(namesAndValues[i + 1]));
        }
        return item;
    }

    /** The key of the usual table, followed by any other attributes. */
    public static Map<String, AttributeValue> key(String pk, String sk, Object... more) {
        Map<String, AttributeValue> item = item("pk", pk, "sk", sk);
        item.putAll(item(more));
        return item;
    }

    /** An item of exactly this many bytes. The key must be ASCII. */
    public static Map<String, AttributeValue> sized(String pk, String sk, int bytes) {
        return key(pk, sk, "pad", "x".repeat(bytes - "pkskpad".length() - pk.length() - sk.length()));
    }

    public static AttributeValue n(String number) {
        return AttributeValue.fromN(number);
    }

    public static AttributeValue b(int... bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IntStream.of(bytes).forEach(out::write);
        return AttributeValue.fromB(SdkBytes.fromByteArray(out.toByteArray()));
    }

    public static AttributeValue ss(String... members) {
        return AttributeValue.fromSs(List.of(members));
    }

    public static AttributeValue ns(String... members) {
        return AttributeValue.fromNs(List.of(members));
    }

    public static AttributeValue bs(AttributeValue... members) {
        return AttributeValue.fromBs(Stream.of(members).map(AttributeValue::b).toList());
    }

    public static AttributeValue list(Object... elements) {
        return AttributeValue.fromL(Stream.of(elements).map(Items::value).toList());
    }

    public static AttributeValue map(Object... namesAndValues) {
        return AttributeValue.fromM(item(namesAndValues));
    }

    /** The string or number that each item holds under a name. */
    public static List<String> text(List<Map<String, AttributeValue>> items, String name) {
        return items.stream()
                .map(item -> item.get(name))
                .map(value -> value.s() == null ? value.n() : value.s())
                .toList();
    }

    public static AttributeValue value(Object value) {
        if (value instanceof String text) {
            return AttributeValue.fromS(text);
        }
        if (value instanceof Boolean flag) {
            return AttributeValue.fromBool(flag);
        }
        return value instanceof Number ? n(value.toString()) : (AttributeValue) value;
    }
}
