package dev.hotpart.core.item;

import static dev.hotpart.core.error.ApiException.validation;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.json.Json;
import dev.hotpart.core.json.JsonBytes;
import dev.hotpart.core.json.ParsedSize;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;

/**
 * An immutable set of named values.
 *
 * <p>At rest an item is its size followed by reply-ready JSON. It is parsed only if something asks for an attribute, so
 * a plain read copies bytes from the store to the socket.
 */
public final class Item {
    public static final int MAX_SIZE = 400 * 1024;
    public static final Item EMPTY = of(Map.of());

    private static final int JSON_OFFSET = Integer.BYTES;
    private static final int ONE_PIECE_BYTES = 4_096;
    private static final int LOOKUPS_BEFORE_PARSING = 2;
    private static final long PARSED_PER_PUNCTUATION = 16;
    private static final long ROUGH_ESTIMATE_BYTES = 1 << 20;

    private final int size;
    private volatile @Nullable Map<String, Value> attributes;
    private volatile @Nullable Bytes stored;

    /** Only a hint, so a race on it is harmless. */
    private int lookups;

    private Item(int size, @Nullable Map<String, Value> attributes, @Nullable Bytes stored) {
        this.size = size;
        this.attributes = attributes;
        this.stored = stored;
    }

    /** Takes the map over: the caller must not change it afterwards. */
    public static Item of(Map<String, Value> attributes) {
        return new Item(sizeOf(attributes), Collections.unmodifiableMap(attributes), null);
    }

    public static Item fromStored(Bytes stored) {
        return new Item(ByteBuffer.wrap(stored.array()).getInt(), null, stored);
    }

    public static ApiException tooLarge() {
        return validation("Item size has exceeded the maximum allowed size");
    }

    /** The size of an item that may not exist. */
    public static int sizeOf(@Nullable Item item) {
        return item == null ? 0 : item.size;
    }

    static int sizeOf(Map<String, Value> attributes) {
        long size = 0;
        for (Map.Entry<String, Value> attribute : attributes.entrySet()) {
            size += Utf8.length(attribute.getKey())
                    + (long) attribute.getValue().size();
        }
        return (int) Math.min(size, Integer.MAX_VALUE / 2);
    }

    /** The bytes that count towards limits and capacity. */
    public int size() {
        return size;
    }

    public Map<String, Value> attributes() {
        Map<String, Value> parsed = attributes;
        if (parsed == null) {
            try (JsonParser parser = Json.parser(stored().array(), JSON_OFFSET)) {
                parsed = Collections.unmodifiableMap(
                        ValueReader.readAttributes(parser).get());
            }
            attributes = parsed;
        }
        return parsed;
    }

    public @Nullable Value get(String name) {
        // A filter wants only an attribute or two of each item, so the rest are skipped without being parsed.
        if (attributes == null && lookups++ < LOOKUPS_BEFORE_PARSING) {
            try (JsonParser parser = Json.parser(stored().array(), JSON_OFFSET)) {
                return ValueReader.readAttribute(parser, name);
            }
        }
        return attributes().get(name);
    }

    /** This item with only the named attributes. */
    public Item select(Collection<String> names) {
        Map<String, Value> selected = new LinkedHashMap<>();
        for (String name : names) {
            Value value = get(name);
            if (value != null) {
                selected.put(name, value);
            }
        }
        return of(selected);
    }

    public Bytes stored() {
        Bytes encoded = stored;
        if (encoded == null) {
            // The generator hands over a small item in one piece, to which the buffer then grows exactly.
            JsonBytes out = new JsonBytes(size < ONE_PIECE_BYTES ? JSON_OFFSET : size + size / 8);
            out.writeBytes(ByteBuffer.allocate(JSON_OFFSET).putInt(size).array());
            try (JsonGenerator json = Json.generator(out)) {
                ValueWriter.writeAttributes(json, attributes());
            }
            encoded = Bytes.wrap(out.finish());
            stored = encoded;
        }
        return encoded;
    }

    /** Roughly the heap that {@link #attributes} takes. */
    public long parsedBytes() {
        // The JSON outgrows the size by some punctuation for each value. Base64 inflates that, so a large one is
        // checked.
        byte[] json = stored().array();
        long rough = 2L * size + PARSED_PER_PUNCTUATION * Math.max(0, json.length - size);
        return rough < ROUGH_ESTIMATE_BYTES
                ? rough
                : Math.min(
                        rough,
                        new ParsedSize().add(json, JSON_OFFSET, json.length).bytes());
    }

    /** Appends this item as DynamoDB JSON. */
    public void writeJson(JsonBytes out) {
        out.splice(stored().array(), JSON_OFFSET);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Item that && size == that.size && attributes().equals(that.attributes());
    }

    @Override
    public int hashCode() {
        return attributes().hashCode();
    }

    @Override
    public String toString() {
        return new String(stored().array(), JSON_OFFSET, stored().length() - JSON_OFFSET, UTF_8);
    }
}
