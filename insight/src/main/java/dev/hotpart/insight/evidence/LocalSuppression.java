package dev.hotpart.insight.evidence;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a line's comment or a test says to silence findings, such as {@code check-then-put, lost-update: one writer}.
 *
 * @param reason empty if none was given, and then it silences nothing
 */
public record LocalSuppression(List<String> rules, String reason) {
    public static LocalSuppression parse(String text) {
        String[] parts = text.split(":", 2);
        String rules = parts[0].strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return new LocalSuppression(List.of(rules.split("[,\\s]+", -1)), parts.length > 1 ? parts[1].strip() : "");
    }

    /** The reason that the first of these to name the rule gives. */
    public static Optional<String> reasonIn(List<String> texts, String rule) {
        return texts.stream()
                .map(LocalSuppression::parse)
                .filter(suppression -> suppression.rules.contains(rule) && !suppression.reason.isEmpty())
                .map(LocalSuppression::reason)
                .findFirst();
    }
}
