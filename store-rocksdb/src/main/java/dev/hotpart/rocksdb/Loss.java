package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.RowKey;
import java.util.List;

/**
 * Changes that a salvage could not read, and the rows that they may have been made to. A table file lists dropped key
 * spaces after its rows, so a file that is cut short can also bring back the rows of a dropped key space.
 */
public final class Loss {
    private final String description;
    private final List<KeySpan> keys;

    Loss(String description, List<KeySpan> keys) {
        this.description = description;
        this.keys = List.copyOf(keys);
    }

    /** A log does not say which rows its missing records changed. */
    static Loss anywhere(String description) {
        return new Loss(description, List.of(KeySpan.ALL));
    }

    /** A sentence for the user. */
    public String description() {
        return description;
    }

    public boolean mayInclude(long space) {
        KeyRange all = KeyRange.all(space);
        return overlaps(RowCodec.key(space, all.from()), RowCodec.key(space, all.to()));
    }

    public boolean mayInclude(RowKey row) {
        return overlaps(RowCodec.key(row), RowCodec.key(row));
    }

    private boolean overlaps(byte[] first, byte[] last) {
        return keys.stream().anyMatch(new KeySpan(Bytes.wrap(first), Bytes.wrap(last))::overlaps);
    }
}
