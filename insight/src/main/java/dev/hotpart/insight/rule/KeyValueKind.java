package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many values production would have in place of one that a test put in a partition key. */
enum KeyValueKind {
    /** A status, a type or a constant, such as {@code STATUS#OPEN}. */
    ONE_OF_A_FEW,
    /** A customer or the like, such as {@code CUSTOMER#ada}. */
    IDENTIFIER,
    UNKNOWN;

    private static final Pattern GENERIC_NAME =
            Pattern.compile("(?i)_?(?:gs(?:i|ik)?_?\\w{0,12}?|.{0,20}_?)(?:pk|hk|hash|partition)_?(?:key)?\\d*");
    private static final Pattern HOLDS_AN_ID = Pattern.compile("(?s).*[\\d@].*");
    private static final Pattern CAPITALS = Pattern.compile("[A-Z_]{3,}");

    /** Of a key with several attributes, any one identifier is enough. */
    static KeyValueKind of(Table table, Keyed keyed, Item item) {
        Set<KeyValueKind> kinds = keyed.key().partition().stream()
                .map(attribute -> of(attribute.name(), table, item))
                .collect(toSet());
        return kinds.contains(IDENTIFIER) ? IDENTIFIER : kinds.contains(UNKNOWN) ? UNKNOWN : ONE_OF_A_FEW;
    }

    private static KeyValueKind of(String attribute, Table table, Item item) {
        if (Words.endsIn(attribute, Words.IDENTITIES)) {
            return IDENTIFIER;
        }
        if (!(item.get(attribute) instanceof StringValue value)) {
            return Words.isCategory(attribute) ? ONE_OF_A_FEW : UNKNOWN;
        }
        List<String> parts = Words.partsOf(value.text());
        if (HOLDS_AN_ID.matcher(value.text()).matches()) {
            return IDENTIFIER;
        }
        if (parts.size() > 1) {
            return IntStream.range(1, parts.size()).allMatch(i -> isOneOfAFew(parts.get(i), parts.get(i - 1), item))
                    ? ONE_OF_A_FEW
                    : IDENTIFIER;
        }
        return parts.isEmpty() ? UNKNOWN : ofOnePart(attribute, parts.get(0), table, item);
    }

    private static KeyValueKind ofOnePart(String attribute, String text, Table table, Item item) {
        boolean isGeneric = GENERIC_NAME.matcher(attribute).matches();
        if ((!isGeneric && Words.isCategory(attribute)) || isOneOfAFew(text, "", item) || text.startsWith("$")) {
            return ONE_OF_A_FEW;
        }
        if (attributesHolding(text, item).anyMatch(name -> Words.endsIn(name, Words.IDENTITIES))) {
            return IDENTIFIER;
        }
        if ((isGeneric && CAPITALS.matcher(text).matches())
                || (!text.equals(attribute) && namesTheEntity(text, table, item))) {
            return ONE_OF_A_FEW;
        }
        return Words.of(text).size() > 1 && Words.hasAny(text, Words.IDENTITIES) ? IDENTIFIER : UNKNOWN;
    }

    /** @param label the part before it */
    private static boolean isOneOfAFew(String part, String label, Item item) {
        List<String> words = Words.of(part);
        return !words.isEmpty()
                && (Words.endsIn(label, Words.CATEGORIES)
                        || Words.CATEGORIES.contains(words.get(0))
                        || Words.STATES.containsAll(words)
                        || words.get(0).equals("all")
                        || attributesHolding(part, item).anyMatch(Words::isCategory)
                        || attributesHolding(Words.withoutLabel(part), item).anyMatch(Words::isCategory));
    }

    /** Such as {@code orders}, for an item whose own key is {@code ORDER#7} or whose table is Orders. */
    private static boolean namesTheEntity(String text, Table table, Item item) {
        String singular = text.toLowerCase(Locale.ROOT).replaceFirst("s$", "");
        Stream<String> labels = table.key().values(item).stream()
                .map(value -> Words.partsOf(value.text()))
                .filter(parts -> parts.size() > 1)
                .map(parts -> parts.get(0));
        return Stream.concat(Stream.concat(Stream.of(table.name()), table.key().names().stream()), labels)
                .flatMap(name -> Words.of(name).stream())
                .anyMatch(word -> word.equals(singular) || word.equals(singular + "s"));
    }

    private static Stream<String> attributesHolding(String text, Item item) {
        return item.attributes().entrySet().stream()
                .filter(each -> each.getValue() instanceof StringValue value
                        && value.text().equalsIgnoreCase(text))
                .map(Map.Entry::getKey);
    }
}
