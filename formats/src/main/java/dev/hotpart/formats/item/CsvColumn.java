package dev.hotpart.formats.item;

import static dev.hotpart.formats.BadFile.quoted;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.item.BooleanValue;
import dev.hotpart.core.item.ListValue;
import dev.hotpart.core.item.MapValue;
import dev.hotpart.core.item.NullValue;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.item.Value;
import dev.hotpart.core.item.ValueType;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.JsonStream;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.Place;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a CSV file. It has the type that the table or its heading gives it, or else the one that all its cells
 * have, or else it is text.
 */
final class CsvColumn {
    private static final Pattern TYPED_HEADING =
            Pattern.compile("(.*\\S) ?\\((S|N|B|BOOL|NULL|SS|NS|BS|L|M)\\)", Pattern.DOTALL);

    /** Excludes a leading zero or plus, and an exponent with no sign, so that telephone numbers and ids stay text. */
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d{0,37}|(?=\\.))(?:\\.\\d{1,130})?(?:[eE][+-]\\d{1,3})?");

    private static final Pattern DECIMAL_COMMA = Pattern.compile(
            "-?(?:0|[1-9]\\d{0,2}(?:[.\\h]\\d{3}){1,12}|[1-9]\\d{0,37}),\\d{1,38}(?:[eE][+-]\\d{1,3})?");
    private static final Pattern GROUPED_OR_DECIMAL = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");

    private static final Pattern FORMATTED = Pattern.compile(
            "-?(?:\\p{Sc}\\h?\\d[\\d,.]*|\\d[\\d,.]*\\h?\\p{Sc}|[1-9]\\d{0,2}(?:,\\d{3}){1,12}(?:\\.\\d+)?)");

    private record Cell(Place place, String text) {}

    private final String name;
    private final boolean mayHaveDecimalCommas;
    private final Map<ValueType, Cell> firstOfType = new EnumMap<>(ValueType.class);
    private final Set<Character> certainMarks = new HashSet<>();
    private final Map<Character, Cell> doubtfulMarks = new HashMap<>();
    private @Nullable ValueType type;

    CsvColumn(String name, @Nullable ValueType type, boolean mayHaveDecimalCommas) {
        this.name = name;
        this.type = type;
        this.mayHaveDecimalCommas = mayHaveDecimalCommas;
    }

    static String nameIn(String heading) {
        Matcher typed = TYPED_HEADING.matcher(heading.strip());
        return Formulas.unguarded(typed.matches() ? typed.group(1) : heading.strip());
    }

    /** The type in a heading such as {@code zip (S)}. */
    static @Nullable ValueType typeIn(String heading) {
        Matcher typed = TYPED_HEADING.matcher(heading.strip());
        return typed.matches() ? ValueType.named(typed.group(2)) : null;
    }

    /** The type that a cell has on its own. */
    static ValueType looksLike(Place place, String cell) {
        String text = cell.strip();
        try {
            if (!text.isEmpty() && NUMBER.matcher(text).matches()) {
                return NumberValue.parse(text).type();
            }
            if (text.startsWith("{") || text.startsWith("[")) {
                return JsonStream.parse(place, text).isMap() ? ValueType.M : ValueType.L;
            }
        } catch (ApiException | BadFile onlyLooksLikeOne) {
            return ValueType.S;
        }
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? ValueType.BOOL : ValueType.S;
    }

    String name() {
        return name;
    }

    void observe(Place place, String text) {
        if (text.isEmpty() || (type != null && type != ValueType.N)) {
            return;
        }
        ValueType seen = hasDecimalComma(text) ? ValueType.N : looksLike(place, text);
        firstOfType.putIfAbsent(seen, new Cell(place, text));
        if (seen == ValueType.N && mayHaveDecimalCommas && (text.contains(",") || text.contains("."))) {
            char mark = text.contains(",") ? ',' : '.';
            if (GROUPED_OR_DECIMAL.matcher(text.strip()).matches()) {
                doubtfulMarks.putIfAbsent(mark, new Cell(place, text));
            } else {
                certainMarks.add(mark);
            }
        }
    }

    /**
     * Decides the type once every cell has been observed, and returns a note if that may surprise.
     *
     * @throws BadFile if a number could be read in two ways
     */
    Optional<String> settle() {
        Cell text = firstOfType.get(ValueType.S);
        boolean surprises = type == null
                && (firstOfType.size() > 1
                        || (text != null
                                && FORMATTED.matcher(text.text().strip()).matches()));
        if (type == null) {
            type = firstOfType.size() == 1 ? firstOfType.keySet().iterator().next() : ValueType.S;
        }
        doubtfulMarks.forEach((mark, cell) -> {
            if (type == ValueType.N && !certainMarks.contains(mark)) {
                throw cell.place()
                        .problem(quoted(cell.text()) + " in " + quoted(name)
                                + " could be a fraction or a number of thousands. Save the file with commas"
                                + " between its cells and points in its numbers, or head the column "
                                + quoted(name + " (S)") + " to keep it as text.");
            }
        });
        if (!surprises) {
            return Optional.empty();
        }
        Cell odd = firstOfType.getOrDefault(
                ValueType.S, firstOfType.values().iterator().next());
        return Optional.of(odd.place()
                .say("the column " + quoted(name) + " is read as text, because of " + quoted(odd.text())
                        + ". A heading such as " + quoted(name + " (N)") + " sets a column's type."));
    }

    Value value(Place place, String text) {
        Node cell = Node.scalar(place, name, Node.Kind.STRING, Formulas.unguarded(text));
        return switch (requireNonNull(type)) {
            case S, B -> DynamoJson.scalar(type, cell);
            case N ->
                DynamoJson.scalar(
                        type,
                        hasDecimalComma(text)
                                ? Node.scalar(
                                        place,
                                        name,
                                        Node.Kind.STRING,
                                        text.replaceAll("[.\\h]", "").replace(',', '.'))
                                : cell);
            case BOOL -> new BooleanValue(cell.bool());
            case NULL -> NullValue.INSTANCE;
            case SS, NS, BS ->
                DynamoJson.set(type, JsonStream.parse(place, text).at(place, name));
            case L, M -> document(JsonStream.parse(place, text).at(place, name));
        };
    }

    /** DynamoDB's console writes the members of lists and maps in DynamoDB JSON. */
    private Value document(Node json) {
        Collection<Node> members = type == ValueType.M ? json.entries().values() : json.elements();
        if (members.stream().allMatch(DynamoJson::isValue)) {
            return json.isMap()
                    ? new MapValue(DynamoJson.item(json).attributes())
                    : new ListValue(members.stream().map(DynamoJson::value).toList());
        }
        return PlainJson.value(json);
    }

    private boolean hasDecimalComma(String text) {
        return mayHaveDecimalCommas && DECIMAL_COMMA.matcher(text.strip()).matches();
    }
}
