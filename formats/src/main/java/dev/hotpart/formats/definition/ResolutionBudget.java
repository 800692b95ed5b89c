package dev.hotpart.formats.definition;

import dev.hotpart.formats.Node;
import java.util.function.Supplier;

/** Bounds the work of resolving one file, whose references may loop or multiply. */
final class ResolutionBudget {
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_DEPTH = 150;
    private static final int CHARS_PER_STEP = 16;

    private long steps;
    private int depth;

    /** Runs one step, which may take others. */
    <T> T step(Node at, Supplier<T> work) {
        spend(at, 1);
        if (++depth > MAX_DEPTH) {
            throw at.problem("its references go round in a circle, or are nested more than " + MAX_DEPTH + " deep.");
        }
        try {
            return work.get();
        } finally {
            depth--;
        }
    }

    /** Charges for text that is about to be copied. */
    String copying(Node at, String text) {
        spend(at, 1 + text.length() / CHARS_PER_STEP);
        return text;
    }

    /** Charges for a search, which at worst compares the whole of the pattern at each position. */
    void searching(Node at, String text, String pattern) {
        spend(at, (long) (pattern.length() / CHARS_PER_STEP) * ((text.length() + pattern.length()) / CHARS_PER_STEP));
    }

    private void spend(Node at, long more) {
        steps += more;
        if (steps > MAX_STEPS) {
            throw at.problem("its references and loops expand to over a million values.");
        }
    }
}
