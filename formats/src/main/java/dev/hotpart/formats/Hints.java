package dev.hotpart.formats;

import java.util.Collection;

/**
 * Suggests the nearest name, but only for a file's first mistakes. Each suggestion compares every name, so a file in
 * which most names are wrong would otherwise take quadratic time.
 */
public final class Hints {
    private static final int MAX_COMPARED_CHARS = 500_000;

    private long comparedChars;

    /** {@link Nearest#hint} after a space, or else empty. */
    public String after(String typed, Collection<String> names) {
        if (names.isEmpty() || comparedChars > MAX_COMPARED_CHARS) {
            return "";
        }
        comparedChars += names.stream().mapToLong(name -> 1 + name.length()).sum();
        return " " + Nearest.hint(typed, names);
    }
}
