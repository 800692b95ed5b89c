package dev.hotpart.formats.definition;

import static dev.hotpart.formats.BadFile.quoted;
import static java.util.stream.Collectors.joining;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Nearest;
import dev.hotpart.formats.Node;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Names the tables of templates, and remembers what it called each. */
final class TableNames {
    private static final int MIN_NAME_LENGTH = 3;
    private static final int MAX_LISTED = 12;

    private final Map<String, String> choices;
    private final boolean areToBeCreated;
    private final Map<ResourceId, String> names = new LinkedHashMap<>();
    private final Map<String, String> replaced = new HashMap<>();

    TableNames(Map<String, String> choices, boolean areToBeCreated) {
        this.choices = new TreeMap<>(choices);
        this.areToBeCreated = areToBeCreated;
    }

    /** The name that the user chose, or else the table's own, or else the fallback. */
    Node of(ResourceId table, @Nullable Node own, Node at, String fallback) {
        List<String> chosen = choices.entrySet().stream()
                .filter(choice -> table.isCalled(choice.getKey()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        if (chosen.size() > 1) {
            throw at.problem("the table " + quoted(table.logicalId()) + " is given two names, " + quoted(chosen.get(0))
                    + " and " + quoted(chosen.get(1)) + ".");
        }
        if (!chosen.isEmpty()) {
            return named(at, chosen.get(0));
        }
        boolean isUnknown = own != null && Unresolved.is(own) && !areToBeCreated;
        if (own != null && !isUnknown && !(own.isScalar() && own.text().isEmpty())) {
            return own;
        }
        return named(at, fallback.length() < MIN_NAME_LENGTH ? fallback + "Table" : fallback);
    }

    /** As {@link #of}, for a table that is being defined and not merely referred to. */
    Node define(ResourceId table, @Nullable Node own, Node at, String fallback) {
        Node name = of(table, own, at, fallback);
        if (isKnown(name)) {
            names.put(table, name.text());
            if (own != null && isKnown(own) && !own.text().isEmpty()) {
                replaced.put(own.text(), name.text());
            }
        }
        return name;
    }

    private static boolean isKnown(Node name) {
        return name.isScalar() && !Unresolved.is(name);
    }

    private static Node named(Node at, String name) {
        return Node.scalar(at.place(), "TableName", Node.Kind.STRING, name);
    }

    Map<ResourceId, String> all() {
        return names;
    }

    /** What became of a name that a file spells out. */
    String inPlaceOf(String written) {
        return replaced.getOrDefault(written, written);
    }

    void requireOneTableForEachChoice(Path blamed) {
        for (String typed : choices.keySet()) {
            List<ResourceId> matches =
                    names.keySet().stream().filter(id -> id.isCalled(typed)).toList();
            String subject = "a name is chosen for " + quoted(typed) + ", but ";
            if (matches.isEmpty()) {
                throw new BadFile(
                        blamed,
                        subject + "no table has that id. "
                                + Nearest.hint(
                                        typed, ResourceId.byUniqueIds(names).keySet()));
            }
            if (matches.size() > 1) {
                throw new BadFile(
                        blamed,
                        subject + matches.size() + " tables have that id. Write one of "
                                + matches.stream()
                                        .limit(MAX_LISTED)
                                        .map(ResourceId::path)
                                        .collect(joining(", ")) + ".");
            }
        }
    }
}
