package dev.hotpart.simulator.workload;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Node;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Kinds of value that several parts of a workload file have. */
final class Fields {
    private static final int MAX_NAME_CHARS = 255;
    private static final double SHARE_SLACK = 0.011;

    private Fields() {}

    /** Names are shown in terminals, so control characters are escaped. */
    static String name(Node name) {
        String text = name.text().strip();
        if (text.isEmpty() || text.length() > MAX_NAME_CHARS) {
            throw name.expected("a name of 1 to 255 characters");
        }
        return BadFile.printable(text);
    }

    static long count(Node count, long least, long most) {
        if (count.count() < least || count.count() > most) {
            throw count.expected(String.format(Locale.ROOT, "from %,d to %,d", least, most));
        }
        return count.count();
    }

    /** The key of an entry, as a node, so that it can be parsed and an error can point to its line. */
    static Node key(Node parent, Node entry) {
        return Node.scalar(entry.place(), parent.name(), Node.Kind.STRING, entry.name());
    }

    /** A mapping from keys to shares that add up to the whole, give or take rounding. */
    static Map<Node, Double> shares(Node mapping) {
        double total =
                mapping.entries().values().stream().mapToDouble(Node::share).sum();
        if (Math.abs(total - 1) > SHARE_SLACK) {
            throw mapping.problem("the shares in '" + mapping.name() + "' add up to " + Math.round(total * 100)
                    + "%, and must add up to 100%.");
        }
        Map<Node, Double> shares = new LinkedHashMap<>();
        mapping.entries().values().forEach(entry -> shares.put(key(mapping, entry), entry.share() / total));
        return shares;
    }

    /** Refuses settings that would have no effect, so that nobody believes that they do. */
    static void refuse(Node mapping, String because, String... keys) {
        for (String key : keys) {
            if (mapping.has(key)) {
                throw mapping.get(key).problem("'" + key + "' does not apply here: " + because + ". Remove it.");
            }
        }
    }
}
