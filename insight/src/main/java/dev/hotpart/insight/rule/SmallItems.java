package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.item.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets a rule keep an item from one call to the next, within a bound. */
final class SmallItems {
    private static final int MOST_BYTES = 8_192;

    private SmallItems() {}

    /** A copy that is not parsed, or null if it is too large to keep. */
    static @Nullable Item keep(@Nullable Item item) {
        return item == null || item.size() > MOST_BYTES || item.stored().length() > 2 * MOST_BYTES
                ? null
                : Item.fromStored(item.stored());
    }

    /** Its strings and numbers, read from a copy so that the kept one stays unparsed. */
    static Set<Value> valuesOf(Item kept) {
        return Item.fromStored(kept.stored()).attributes().values().stream()
                .filter(Scalar.class::isInstance)
                .collect(toSet());
    }
}
