package dev.hotpart.core.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.regex.Matcher.quoteReplacement;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a table has defined with "let", and the writing out of it. */
final class Shorthand {
    private static final Pattern NAME = Pattern.compile("\\$[A-Z][A-Z_]*");
    private static final Pattern REPEAT = Pattern.compile("<(\\d+)\\*([^>]*)>");
    private static final Pattern VALUE_PLACEHOLDER = Pattern.compile(":\\w+");
    private static final Pattern NAME_PLACEHOLDER = Pattern.compile("#\\w+");

    private final Map<String, String> definitions = new HashMap<>();

    void define(String name, String text) {
        definitions.put(name, expand(text));
    }

    String expand(String text) {
        String named = NAME.matcher(text)
                .replaceAll(name -> quoteReplacement(requireNonNull(definitions.get(name.group()), name.group())));
        return REPEAT.matcher(named)
                .replaceAll(repeat -> quoteReplacement(repeat(repeat.group(2), Integer.parseInt(repeat.group(1)))));
    }

    /** DynamoDB refuses a placeholder that is not used, so each part of a request gets only those that it mentions. */
    void supplyPlaceholders(Object json) {
        if (json instanceof List<?> list) {
            list.forEach(this::supplyPlaceholders);
        } else if (json instanceof Map<?, ?> map) {
            map.values().forEach(this::supplyPlaceholders);
            supply(LooseJson.members(map), "ExpressionAttributeValues", VALUE_PLACEHOLDER);
            supply(LooseJson.members(map), "ExpressionAttributeNames", NAME_PLACEHOLDER);
        }
    }

    private void supply(Map<String, Object> request, String member, Pattern placeholder) {
        Map<String, Object> used = new LinkedHashMap<>();
        request.forEach((name, value) -> {
            if (name.endsWith("Expression") && value instanceof String expression) {
                placeholder
                        .matcher(expression)
                        .results()
                        .filter(found -> definitions.containsKey(found.group()))
                        .forEach(found -> used.put(found.group(), LooseJson.read(definitions.get(found.group()))));
            }
        });
        if (!used.isEmpty()) {
            request.putIfAbsent(member, used);
        }
    }

    private static String repeat(String text, int times) {
        if (!text.contains("@")) {
            return text.repeat(times);
        }
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < times; i++) {
            all.append(text.replace("@", Integer.toString(i)));
        }
        return all.toString();
    }
}
