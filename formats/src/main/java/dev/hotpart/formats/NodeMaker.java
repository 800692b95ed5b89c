package dev.hotpart.formats;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the nodes of one document, and counts the memory that they take. Dense text takes fifty times its length, so a
 * limit on a file's size does not bound that.
 */
final class NodeMaker {
    /** Leaves half of the heap for the tables and items that are built from the nodes. */
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 2;

    // Sizes on a 64-bit JVM with compressed references.
    private static final int NODE_BYTES = 40;
    private static final int PLACE_BYTES = 24;
    private static final int TEXT_BYTES = 48;
    private static final int SMALL_COLLECTION_BYTES = 24;
    private static final int ELEMENT_BYTES = 16;
    private static final int FEW_ENTRIES_BYTES = 48;
    private static final int ENTRY_AMONG_FEW_BYTES = 8;
    private static final int HASH_MAP_BYTES = 480;
    private static final int HASH_ENTRY_BYTES = 48;

    private static final int MAX_SHARED_NAMES = 10_000;

    private final Map<String, String> names = new HashMap<>();
    private Place last;
    private long bytes;

    NodeMaker(Path file) {
        this.last = new Place(file, 0);
    }

    /** The values of one line share their place. */
    Place place(int line) {
        if (line != last.line()) {
            last = new Place(last.file(), line);
            bytes += PLACE_BYTES;
        }
        return last;
    }

    /** Counts an entry of a mapping, and returns its name. Most names are repeats, and those are shared. */
    String entry(String name, int entriesBefore) {
        bytes += switch (entriesBefore) {
            case 0 -> 0;
            case 1 -> FEW_ENTRIES_BYTES + 2 * ENTRY_AMONG_FEW_BYTES;
            case FewEntries.MAX -> HASH_MAP_BYTES;
            default -> entriesBefore < FewEntries.MAX ? ENTRY_AMONG_FEW_BYTES : HASH_ENTRY_BYTES;
        };
        String shared = names.get(name);
        if (shared != null) {
            return shared;
        }
        if (names.size() < MAX_SHARED_NAMES) {
            names.put(name, name);
        }
        bytes += sizeOf(name);
        return name;
    }

    /** Counts an element of a list, which is copied as it grows. */
    Node element(Node element) {
        bytes += ELEMENT_BYTES;
        return element;
    }

    Node scalar(Place place, String name, Node.Kind kind, String text) {
        bytes += NODE_BYTES + sizeOf(text);
        return Node.scalar(place, name, kind, text);
    }

    Node map(Place place, String name, Map<String, Node> entries) {
        bytes += NODE_BYTES + SMALL_COLLECTION_BYTES;
        return Node.map(place, name, entries);
    }

    Node list(Place place, String name, List<Node> elements) {
        bytes += NODE_BYTES + SMALL_COLLECTION_BYTES;
        return Node.list(place, name, elements);
    }

    /** Stops counting a node that was made only for its text. */
    void discard(Node scalar) {
        bytes -= scalar.isScalar() ? NODE_BYTES + sizeOf(scalar.text()) : 0;
    }

    /** Counts memory that is held while the nodes are made. */
    void reserve(long more) {
        bytes += more;
    }

    boolean isFull() {
        return bytes > MAX_BYTES;
    }

    void requireRoom() {
        if (isFull()) {
            throw last.problem("the values up to here take over " + (MAX_BYTES >> 20)
                    + " MB, which is half of Java's heap. " + Documents.MORE_HEAP);
        }
    }

    private static long sizeOf(String text) {
        return text.isEmpty() ? 0 : TEXT_BYTES + 2L * text.length();
    }
}
