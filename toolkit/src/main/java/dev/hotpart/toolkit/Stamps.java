package dev.hotpart.toolkit;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The two attributes that make writes optimistic: a version, and the ids of the last few writes, newest first.
 *
 * <p>One id would not be enough. Between a lost reply and its retry another writer may replace it, and the first would
 * then apply its change again. The ids also tell an item from one that was deleted and has reached the same version
 * since.
 */
record Stamps(String version, String writeIds) {
    static final Stamps DEFAULT = new Stamps("version", "writeIds");
    static final int IDS_KEPT = 8;

    private static final int ID_BYTES = 9;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A condition expression with its placeholders. */
    record Guard(
            String expression,
            Map<String, String> names,
            @Nullable Map<String, AttributeValue> values) {}

    Stamps {
        if (version.isEmpty() || writeIds.isEmpty() || version.equals(writeIds)) {
            throw new IllegalArgumentException("The version and the write ids need two different attributes");
        }
    }

    static String newId() {
        byte[] id = new byte[ID_BYTES];
        RANDOM.nextBytes(id);
        return Base64.getUrlEncoder().encodeToString(id);
    }

    /** The item to store in place of {@code read}, which is empty if there was none. */
    Map<String, AttributeValue> stamp(Map<String, AttributeValue> item, Map<String, AttributeValue> read, String id) {
        AttributeValue current = read.getOrDefault(version, AttributeValue.fromN("0"));
        if (current.n() == null) {
            throw taken(version);
        }
        Map<String, AttributeValue> stamped = new LinkedHashMap<>(item);
        stamped.put(
                version,
                AttributeValue.fromN(
                        new BigDecimal(current.n()).add(BigDecimal.ONE).toPlainString()));
        stamped.put(
                writeIds,
                AttributeValue.fromS(Stream.concat(Stream.of(id), idsOf(read).stream())
                        .limit(IDS_KEPT)
                        .collect(joining(" "))));
        return Collections.unmodifiableMap(stamped);
    }

    /** Holds while the item is as it was read, or is still absent. */
    Guard unchanged(Map<String, AttributeValue> read, String keyName) {
        if (read.isEmpty()) {
            return new Guard("attribute_not_exists(#key)", Map.of("#key", keyName), null);
        }
        StringBuilder expression = new StringBuilder("attribute_exists(#key)");
        Map<String, AttributeValue> values = new HashMap<>();
        BiConsumer<String, String> same = (placeholder, name) -> {
            if (read.containsKey(name)) {
                expression.append(" AND #" + placeholder + " = :" + placeholder);
                values.put(":" + placeholder, read.get(name));
            } else {
                expression.append(" AND attribute_not_exists(#" + placeholder + ")");
            }
        };
        same.accept("version", version);
        same.accept("ids", writeIds);
        return new Guard(
                expression.toString(),
                Map.of("#key", keyName, "#version", version, "#ids", writeIds),
                values.isEmpty() ? null : values);
    }

    boolean shows(Map<String, AttributeValue> item, String id) {
        return idsOf(item).contains(id);
    }

    /** Whether {@code now} still lists the write that came straight after {@code read}. */
    boolean reachesBackTo(Map<String, AttributeValue> now, Map<String, AttributeValue> read) {
        List<String> before = idsOf(read);
        return before.isEmpty() ? !now.isEmpty() && idsOf(now).size() < IDS_KEPT : shows(now, before.get(0));
    }

    private List<String> idsOf(Map<String, AttributeValue> item) {
        AttributeValue ids = item.get(writeIds);
        if (ids != null && ids.s() == null) {
            throw taken(writeIds);
        }
        return ids == null ? List.of() : List.of(ids.s().split(" ", -1));
    }

    private static IllegalStateException taken(String name) {
        return new IllegalStateException("The attribute '" + name
                + "' holds other data. Choose other names with OptimisticWrites.withAttributes.");
    }
}
