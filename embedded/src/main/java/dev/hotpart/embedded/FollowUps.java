package dev.hotpart.embedded;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Links a later page or batch to the call that it continues, on whatever thread it is made.
 *
 * <p>The link is a token: a value from one reply that the next request sends back. The SDK copies the maps and lists
 * around such a value but not the value, so tokens are compared by identity, and two readers of one key stay apart.
 */
final class FollowUps {
    private static final int MAX_TOKENS = 10_000;

    /** Weak, since an unprocessed write holds its whole item. */
    private static final class Token extends WeakReference<Object> {
        private final int hash;

        Token(Object value) {
            super(value);
            hash = System.identityHashCode(value);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this || (other instanceof Token token && !refersTo(null) && token.refersTo(get()));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final Map<Token, Attribution> firstCalls = new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Token, Attribution> eldest) {
            return size() > MAX_TOKENS;
        }
    };

    synchronized void expect(List<Object> tokens, Attribution first) {
        tokens.forEach(token -> firstCalls.put(new Token(token), first));
    }

    synchronized @Nullable Attribution firstCallOf(List<Object> tokens) {
        for (Object token : tokens) {
            Attribution first = firstCalls.get(new Token(token));
            if (first != null) {
                return first;
            }
        }
        return null;
    }
}
