package dev.hotpart.core.item;

/** Finds one text in another, in time that is proportional to their lengths. */
public final class Substrings {
    /** {@link String#contains} is quicker, but at worst it compares the whole part at each position. */
    private static final int SHORT_PART = 16;

    private Substrings() {}

    /** By Knuth, Morris and Pratt's method, where the part is long. */
    public static boolean contains(String whole, String part) {
        if (part.length() <= SHORT_PART || part.length() > whole.length()) {
            return whole.contains(part);
        }
        // For each prefix of the part, the length of the longest shorter prefix that it ends with.
        int[] borders = new int[part.length()];
        for (int i = 1; i < part.length(); i++) {
            borders[i] = extend(borders[i - 1], part.charAt(i), part, borders);
        }
        int matched = 0;
        for (int i = 0; i < whole.length() && matched < part.length(); i++) {
            matched = extend(matched, whole.charAt(i), part, borders);
        }
        return matched == part.length();
    }

    /** How much of the part is matched once one more character has been read. */
    private static int extend(int matched, char next, String part, int[] borders) {
        int length = matched;
        while (length > 0 && part.charAt(length) != next) {
            length = borders[length - 1];
        }
        return part.charAt(length) == next ? length + 1 : 0;
    }
}
