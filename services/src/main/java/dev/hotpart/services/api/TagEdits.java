package dev.hotpart.services.api;

import static dev.hotpart.core.error.ApiException.validation;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Edits the tags of an alarm or a scalable target. */
public final class TagEdits {
    private static final int MAX_TAGS = 50;

    private TagEdits() {}

    public static Map<String, String> with(Map<String, String> tags, Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(tags);
        all.putAll(more);
        if (all.size() > MAX_TAGS) {
            throw validation("A resource can have at most " + MAX_TAGS + " tags.");
        }
        return Collections.unmodifiableMap(all);
    }

    public static Map<String, String> without(Map<String, String> tags, List<String> keys) {
        Map<String, String> rest = new TreeMap<>(tags);
        keys.forEach(rest::remove);
        return Collections.unmodifiableMap(rest);
    }
}
