package dev.hotpart.server.control;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.insight.text.Escapes;
import java.util.Locale;
import java.util.stream.Stream;

/** Enums as the routes spell them: in lower case, though any case is read. */
final class Choices {
    private Choices() {}

    /** @throws ApiException that lists the choices */
    static <E extends Enum<E>> E of(Class<E> type, String member, String given) {
        return Stream.of(type.getEnumConstants())
                .filter(choice -> choice.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> ApiException.validation("'" + member + "' must be one of "
                        + Stream.of(type.getEnumConstants())
                                .map(Choices::nameOf)
                                .collect(joining(", "))
                        + ", not '" + Escapes.clip(given, 80) + "'"));
    }

    static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
