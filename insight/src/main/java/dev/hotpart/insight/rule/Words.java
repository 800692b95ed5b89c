package dev.hotpart.insight.rule;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What people's names for attributes and keys give away. A name is read as words, in any case and with any separators.
 */
final class Words {
    /** Of things that have only a few values. */
    static final Set<String> CATEGORIES = setOf("""
            status state type kind entity country region category gender priority active enabled deleted archived
            published role tier stage phase visibility severity level""");

    /** The values that such things take. */
    static final Set<String> STATES = setOf("""
            open closed pending active inactive new done paid unpaid shipped delivered placed created queued waiting running
            processing processed failed complete completed cancelled canceled approved rejected draft published archived
            deleted enabled disabled ready expired unread sent todo true false yes no all global default public""");

    /** Of things that production has many of, though a test may have one. */
    static final Set<String> IDENTITIES = setOf("""
            id uuid customer cust user tenant account owner org organization organisation company member client author
            player device sensor email username sku""");

    /** Of values that no two items should share. */
    static final Set<String> UNIQUES = setOf("""
            email mail username handle login nickname slug phone token code sku isbn serial external reference ref url
            domain hash fingerprint number name""");

    /** Of numbers that are added to, and not set. */
    static final Set<String> TALLIES = setOf("""
            count counter counts total balance stock inventory quantity qty views likes votes points score hits visits
            clicks downloads credit credits funds coins tokens remaining left available used usage spent sold seats
            attempts retries tries tally sum seq sequence version revision n num""");

    /** Of numbers that are set, and not added to. */
    static final Set<String> SETTINGS = setOf("""
            price rating stars priority age level rank position order index size year status limit threshold lat latitude
            lon lng longitude temperature weight height rate percent""");

    static final Set<String> COUNTERS = setOf(
            "counter counters count seq sequence total totals stats statistics global metrics meta metadata next last");

    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})|\\d+|\\p{L}+");
    private static final Pattern KEY_SEPARATOR = Pattern.compile("[#|:/]+");
    private static final int MOST_CHARACTERS = 200;

    private Words() {}

    /** In lower case: {@code GSI1UserId} has gsi, 1, user and id. */
    static List<String> of(String name) {
        return WORD.matcher(start(name))
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The parts of a composite key: {@code USER#ada} has USER and ada. */
    static List<String> partsOf(String key) {
        return KEY_SEPARATOR
                .splitAsStream(start(key))
                .filter(not(String::isBlank))
                .toList();
    }

    /** A library may join a label to a value with an underscore: this gives the 7 of {@code id_7}. */
    static String withoutLabel(String part) {
        return part.substring(part.indexOf('_') + 1);
    }

    static boolean hasAny(String name, Set<String> words) {
        return of(name).stream().anyMatch(words::contains);
    }

    /** The last word is what a name is of: {@code userStatus} is a status. */
    static boolean endsIn(String name, Set<String> words) {
        List<String> all = of(name);
        return !all.isEmpty() && words.contains(all.get(all.size() - 1));
    }

    /** Such as {@code orderStatus} or {@code isOpen}, or one of a library's own, such as {@code __edb_e__}. */
    static boolean isCategory(String attribute) {
        return endsIn(attribute, CATEGORIES) || attribute.matches("(?s)(?:is[A-Z_]|_).*");
    }

    static Set<String> setOf(String words) {
        return Set.of(words.split("\\s+", -1));
    }

    private static String start(String text) {
        return text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    }
}
