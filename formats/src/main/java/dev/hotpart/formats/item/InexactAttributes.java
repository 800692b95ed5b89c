package dev.hotpart.formats.item;

import static java.util.stream.Collectors.joining;

import dev.hotpart.formats.BadFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The attributes that a format could not hold exactly. */
final class InexactAttributes {
    private static final int MAX_NAMED = 10;

    private final Set<String> attributes = new LinkedHashSet<>();

    void add(String attribute) {
        if (attributes.size() <= MAX_NAMED) {
            attributes.add(attribute);
        }
    }

    List<String> notes(String reason) {
        String names = attributes.stream().limit(MAX_NAMED).map(BadFile::quoted).collect(joining(", "))
                + (attributes.size() > MAX_NAMED ? " and others" : "");
        return attributes.isEmpty()
                ? List.of()
                : List.of(reason + ", so an import of this file would change " + names
                        + ". DynamoDB JSON loses nothing.");
    }
}
