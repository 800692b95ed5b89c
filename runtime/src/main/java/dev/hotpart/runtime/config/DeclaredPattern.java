package dev.hotpart.runtime.config;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.Place;
import dev.hotpart.insight.plan.ReadRequirement;
import dev.hotpart.insight.report.Location;
import dev.hotpart.insight.rule.AdvisorSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code access-patterns}.
 *
 * @param table a name, which may hold {@code *}; null for the only table there is
 */
public record DeclaredPattern(Place place, @Nullable String table, ReadRequirement question) {
    private static final Pattern ORDER = Pattern.compile("(?is)(.*\\S)\\s(asc|desc)(?:ending)?");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{[^{}]*+}|<[^<>]*+>");
    private static final int MAX_ATTRIBUTES = 100;

    static List<DeclaredPattern> read(Node section) {
        Set<String> names = new HashSet<>();
        List<DeclaredPattern> patterns = new ArrayList<>();
        for (Node entry : section.oneOrMany()) {
            DeclaredPattern pattern =
                    of(entry.withKeys("name", "table", "known", "range", "order", "consistent", "returns", "keys"));
            if (!names.add(pattern.table() + " " + pattern.question().name())) {
                throw entry.problem("there is already an access pattern named "
                        + BadFile.quoted(pattern.question().name()) + ".");
            }
            patterns.add(pattern);
        }
        return List.copyOf(patterns);
    }

    public List<String> tablesAmong(Set<String> names) {
        if (table != null && !table.contains("*")) {
            return names.contains(table) ? List.of(table) : List.of();
        }
        return names.stream()
                .filter(name -> AdvisorSettings.Suppression.matches(table, name))
                .toList();
    }

    private static DeclaredPattern of(Node entry) {
        List<String> known = attributes(entry, "known");
        String range = entry.optional("range").map(DeclaredPattern::attribute).orElse(null);
        if (range != null && known.contains(range)) {
            throw entry.get("range").problem(BadFile.quoted(range) + " is both known and a range. Keep one of them.");
        }
        Map<String, List<String>> composedOf = new HashMap<>();
        entry.optional("keys")
                .ifPresent(keys -> keys.entries().forEach((key, template) -> composedOf.put(key, parts(template))));
        return new DeclaredPattern(
                entry.place(),
                entry.optional("table").map(Node::text).orElse(null),
                new ReadRequirement(
                        entry.get("name").text().strip(),
                        new Location(
                                entry.place().file().toString(), entry.place().line()),
                        known,
                        range,
                        entry.optional("order").map(DeclaredPattern::order).orElse(null),
                        entry.optional("consistent").map(Node::bool).orElse(false),
                        attributes(entry, "returns"),
                        Map.copyOf(composedOf)));
    }

    /** A list, or names between commas. */
    private static List<String> attributes(Node entry, String key) {
        List<String> names = entry.optional(key).stream()
                .flatMap(given -> given.isList()
                        ? given.elements().stream().map(Node::text)
                        : Stream.of(given.text().split(",", -1)))
                .map(String::strip)
                .distinct()
                .toList();
        if (names.contains("") || names.size() > MAX_ATTRIBUTES) {
            throw entry.get(key).expected("up to 100 names of attributes");
        }
        return names;
    }

    private static String attribute(Node name) {
        return name.as(text -> text.isBlank() || text.contains(",") ? null : text.strip(), "the name of one attribute");
    }

    private static ReadRequirement.Order order(Node order) {
        String text = attribute(order);
        if (text.matches("(?i)(?:asc|desc)(?:ending)?|(?:newest|oldest|latest) first")) {
            throw order.expected("an attribute and then a direction, such as 'createdAt descending'");
        }
        Matcher parts = ORDER.matcher(text.replaceAll("\\s+", " "));
        return parts.matches()
                ? new ReadRequirement.Order(parts.group(1), parts.group(2).equalsIgnoreCase("desc"))
                : new ReadRequirement.Order(text, false);
    }

    /** The attributes in a template such as {@code ORDER#{date}#{id}}. */
    private static List<String> parts(Node template) {
        if (template.isMap()) {
            throw template.problem("a key that starts with a brace needs quotes, as in \"{orderId}\".");
        }
        List<String> parts = PLACEHOLDER
                .matcher(template.text())
                .results()
                .map(found ->
                        found.group().substring(1, found.group().length() - 1).strip())
                .toList();
        if (parts.contains("")
                || parts.size() > MAX_ATTRIBUTES
                || PLACEHOLDER.matcher(template.text()).replaceAll("").matches("(?s).*[{}<>].*")) {
            throw template.expected("text with attributes in braces, such as \"ORDER#{date}#{id}\"");
        }
        return parts;
    }
}
