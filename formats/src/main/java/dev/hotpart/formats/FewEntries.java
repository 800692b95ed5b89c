package dev.hotpart.formats;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, ordered map that is searched from its start. Most mappings in a document are small, and as hash maps
 * they would take most of its memory.
 */
final class FewEntries extends AbstractMap<String, Node> {
    static final int MAX = 8;

    private final String[] names;
    private final Node[] values;

    FewEntries(Map<String, Node> source) {
        this.names = source.keySet().toArray(String[]::new);
        this.values = source.values().toArray(Node[]::new);
    }

    @Override
    public @Nullable Node get(Object name) {
        for (int i = 0; i < names.length; i++) {
            if (names[i].equals(name)) {
                return values[i];
            }
        }
        return null;
    }

    @Override
    public Set<Entry<String, Node>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, Node>> iterator() {
                return IntStream.range(0, names.length)
                        .mapToObj(i -> Map.entry(names[i], values[i]))
                        .iterator();
            }

            @Override
            public int size() {
                return names.length;
            }
        };
    }
}
