package dev.hotpart.services.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fields of a Query request, such as {@code Dimensions.member.1.Name}. Only a shape can tell their types. */
record Form(NavigableMap<String, String> fields) {
    static Form parse(byte[] body) {
        NavigableMap<String, String> fields = new TreeMap<>();
        StringTokenizer pairs = new StringTokenizer(new String(body, UTF_8), "&");
        BodyLimits.checkValues(pairs.countTokens());
        try {
            while (pairs.hasMoreTokens()) {
                String[] parts = pairs.nextToken().split("=", 2);
                fields.put(
                        URLDecoder.decode(parts[0], UTF_8),
                        parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        } catch (IllegalArgumentException e) {
            throw ApiException.serialization("The body is not a valid form");
        }
        return new Form(fields);
    }

    String action() {
        return fields.getOrDefault("Action", "");
    }

    Input read(Shape shape) {
        return shape.read(members("", shape).toJson());
    }

    private Output members(String prefix, Shape shape) {
        Output members = new Output();
        shape.members().forEach((name, member) -> members.put(name, value(prefix + name, member)));
        return members;
    }

    private @Nullable Object value(String path, Shape shape) {
        String text = fields.get(path);
        boolean hasParts = hasParts(path);
        boolean takesParts = shape.kind() == Shape.Kind.STRUCTURE || shape.kind() == Shape.Kind.LIST;
        if (takesParts ? text != null && !text.isEmpty() : hasParts) {
            throw ServiceError.Type.INVALID_VALUE.saying(
                    "The parameter " + path + (takesParts ? " must be given by its members." : " has no members."));
        }
        return switch (shape.kind()) {
            case STRUCTURE -> hasParts ? members(path + ".", shape) : null;
            case LIST -> hasParts || text != null ? elements(path, shape.element()) : null;
            default -> text == null ? null : scalar(path, text, shape.kind());
        };
    }

    private boolean hasParts(String path) {
        return requireNonNullElse(fields.ceilingKey(path + "."), "").startsWith(path + ".");
    }

    private List<Object> elements(String path, Shape element) {
        String prefix = path + ".member.";
        List<Object> elements = new ArrayList<>();
        for (Object next = value(prefix + 1, element);
                next != null;
                next = value(prefix + (elements.size() + 1), element)) {
            elements.add(next);
        }
        if (elements.isEmpty() && hasParts(path)) {
            throw ServiceError.Type.INVALID_VALUE.saying(
                    "The parameter " + path + " must be a list that starts at " + prefix + "1.");
        }
        return elements;
    }

    private static Object scalar(String path, String text, Shape.Kind kind) {
        try {
            return switch (kind) {
                case INTEGER, LONG -> Long.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case TIMESTAMP ->
                    DateTimeFormatter.ISO_DATE_TIME
                                    .withZone(ZoneOffset.UTC)
                                    .parse(text, Instant::from)
                                    .toEpochMilli()
                            / 1_000d;
                default -> text;
            };
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            throw ServiceError.Type.INVALID_VALUE.saying("The parameter " + path + " must be "
                    + (kind == Shape.Kind.TIMESTAMP ? "an ISO 8601 time." : "a number."));
        }
    }
}
