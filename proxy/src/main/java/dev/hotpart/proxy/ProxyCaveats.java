package dev.hotpart.proxy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the proxy failed to see, for the report. It is safe to use from any thread. */
final class ProxyCaveats {
    private static final int MAX_KEPT = 20;

    private final Set<String> sentences = ConcurrentHashMap.newKeySet();
    private volatile boolean hasMissedCalls;

    void add(String sentence) {
        if (sentences.size() < MAX_KEPT) {
            sentences.add(sentence);
        }
    }

    void addMissedCalls(String sentence) {
        hasMissedCalls = true;
        add(sentence);
    }

    boolean hasMissedCalls() {
        return hasMissedCalls;
    }

    List<String> sentences() {
        return List.copyOf(sentences);
    }

    void clear() {
        sentences.clear();
        hasMissedCalls = false;
    }
}
