package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.item.BinaryValue;
import dev.hotpart.core.item.Scalar;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A partition key that ends in a separator and a small number, as the shards of one key do: {@code SALE#7}. */
record ShardKey(String stem, int suffix) {
    private static final String SEPARATORS = "#_-.:/|";
    private static final int MOST_DIGITS = 3;

    /** Null for any other key. A key of several attributes is read as their values with a {@code #} between. */
    static @Nullable ShardKey of(List<Scalar> values) {
        if (values.isEmpty() || values.get(values.size() - 1) instanceof BinaryValue) {
            return null;
        }
        String key = values.size() == 1
                ? values.get(0).text()
                : values.stream().map(Scalar::text).collect(joining("#"));
        int digits = key.length();
        while (digits > 0 && key.charAt(digits - 1) >= '0' && key.charAt(digits - 1) <= '9') {
            digits--;
        }
        if (digits == key.length() || key.length() - digits > MOST_DIGITS || digits < 2) {
            return null;
        }
        boolean isSeparated = SEPARATORS.indexOf(key.charAt(digits - 1)) >= 0
                || key.regionMatches(true, digits - "shard".length(), "shard", 0, "shard".length());
        return isSeparated
                ? new ShardKey(key.substring(0, digits), Integer.parseInt(key, digits, key.length(), 10))
                : null;
    }

    static boolean mentionsShards(String stemOrName) {
        return stemOrName.toLowerCase(Locale.ROOT).contains("shard");
    }
}
