package dev.hotpart.insight.evidence;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a star in place of the parts of a table's name that a test made up. */
public final class NameMasks {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");
    private static final Pattern HEX_WORD = Pattern.compile("(?=.*\\d)(?:[0-9a-f]{6,}|[0-9A-F]{6,})");

    /** A long number or a hash, which may follow a word with nothing between. */
    private static final Pattern TAIL =
            Pattern.compile("(?:\\d{6,}|(?=[a-f]*\\d)[0-9a-f]{8,}|(?=[A-F]*\\d)[0-9A-F]{8,})$");

    private static final Pattern LETTER_AFTER_DIGIT = Pattern.compile("\\d[A-Za-z]");
    private static final Pattern LONE_SMALL_LETTER = Pattern.compile("[A-Z0-9][a-z]?(?=[A-Z])");
    private static final Pattern UNPRONOUNCEABLE = Pattern.compile("[b-df-hj-np-tv-xz]{6}");
    private static final Pattern TEST_FUNCTION =
            Pattern.compile("test(?:_[a-z0-9]+){2,}|[Tt]est(?:[A-Z][a-z0-9]+){2,}");
    private static final Pattern STARS = Pattern.compile("\\*(?:[-_.]*\\*)+");
    private static final int LEAST_RANDOM_LETTERS = 5;

    private NameMasks() {}

    /** Masks UUIDs, hashes, timestamps and random words: {@code Orders-3f9a1c2e} becomes {@code Orders-*}. */
    public static String ofRandomParts(String name) {
        return joinStars(WORD.matcher(UUID.matcher(name).replaceAll("*"))
                .replaceAll(word -> isRandom(word.group())
                        ? "*"
                        : TAIL.matcher(word.group()).replaceFirst("*")));
    }

    /**
     * Masks counters and the names of tests. Real tables have such names too, so this alone proves nothing.
     *
     * @param test the one that made the table, if that is known
     */
    static String ofPerTestParts(String name, @Nullable String test) {
        String title = requireNonNullElse(test, "").replaceFirst("(?s)^.*(?: > |::)", "");
        List<String> words =
                WORD.matcher(title).results().map(MatchResult::group).toList();
        // A test called "orders" may well use a table called that.
        String masked = words.size() < 2 ? name : name.replaceFirst("(?i)" + String.join("[-_.]*", words), "*");
        return joinStars(TEST_FUNCTION.matcher(masked).replaceAll("*").replaceAll("\\d+", "*"));
    }

    /** Whether all of the text matches, where a star stands for anything. */
    public static boolean matches(String mask, String text) {
        // Each part between stars matches at its earliest place, in an atomic group, so nothing can backtrack slowly.
        List<String> parts =
                Stream.of(mask.split("\\*", -1)).map(Pattern::quote).toList();
        String between = parts.stream()
                .skip(1)
                .limit(Math.max(0, parts.size() - 2))
                .map(part -> "(?>.*?" + part + ")")
                .collect(joining());
        return text.matches(
                "(?s)" + parts.get(0) + (parts.size() == 1 ? "" : between + ".*" + parts.get(parts.size() - 1)));
    }

    /** Whether a word looks as if a generator had made it. */
    public static boolean isRandom(String word) {
        if (HEX_WORD.matcher(word).matches()) {
            return true;
        }
        String head = TAIL.matcher(word).replaceFirst("");
        return head.length() >= LEAST_RANDOM_LETTERS
                && (LETTER_AFTER_DIGIT.matcher(head).results().count() >= 2
                        || UNPRONOUNCEABLE.matcher(head).find()
                        || (!head.equals(head.toUpperCase(Locale.ROOT))
                                && 3 * LONE_SMALL_LETTER.matcher(head).results().count() > head.length()));
    }

    private static String joinStars(String masked) {
        return STARS.matcher(masked).replaceAll("*");
    }
}
