package dev.hotpart.formats;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that was probably meant. */
public final class Nearest {
    private static final int MAX_COMPARED_CHARS = 100;
    private static final int MAX_LISTED = 12;

    private Nearest() {}

    public static String to(String typed, Collection<String> names) {
        String start = start(typed);
        return Collections.min(names, Comparator.comparingInt(name -> editDistance(start, start(name))));
    }

    private static String start(String name) {
        return name.substring(0, Math.min(name.length(), MAX_COMPARED_CHARS));
    }

    /** The name that differs from the typed one only in case, hyphens, underscores and spaces, if at all. */
    public static Optional<String> spelledLike(String typed, Collection<String> names) {
        String wanted = folded(typed);
        return names.contains(typed)
                ? Optional.of(typed)
                : names.stream().filter(name -> folded(name).equals(wanted)).findFirst();
    }

    /** A sentence that offers the nearest name or, when none is near and there are few, all of them. */
    public static String hint(String typed, Collection<String> names) {
        if (names.isEmpty()) {
            return "There are none.";
        }
        String nearest = to(typed, names);
        boolean isNear = typed.length() <= MAX_COMPARED_CHARS
                && editDistance(folded(typed), folded(nearest)) <= Math.max(2, nearest.length() / 2);
        return isNear || names.size() > MAX_LISTED
                ? "Did you mean '" + nearest + "'?"
                : "The choices are " + String.join(", ", names) + ".";
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }

    private static int editDistance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int substituted = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
