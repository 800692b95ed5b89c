package dev.hotpart.core.call;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;

/** Sorts the attempts of each SDK invocation, so that every total counts a call once. It is not thread-safe. */
public final class Attempts {
    private static final int MOST_FAILED_INVOCATIONS = 1_000;

    /** How an attempt bears on totals. */
    public enum Standing {
        /** It counts as a call, and its work counts. */
        FIRST,
        /** Only its work counts. The earlier attempts were counted as a call, but did none. */
        RETRY,
        /** Nothing counts. A hazard or a scripted fault refused it, or it repeats work whose reply was lost. */
        IGNORED
    }

    /** For each invocation that was failed on purpose, the standing of its next attempt, oldest first. */
    private final Map<String, Standing> nextAttempts = new LinkedHashMap<>();

    /** Each call must be given once, in order. */
    public Standing standingOf(Call call) {
        String invocation = call.caller().invocationId();
        Standing standing = invocation == null || call.caller().attempt() == 1
                ? Standing.FIRST
                : requireNonNullElse(nextAttempts.remove(invocation), Standing.RETRY);
        if (call.error() == null || !call.injected()) {
            return standing;
        }
        boolean replyWasLost = call.accesses().stream().anyMatch(access -> access.result() == Access.Result.DONE);
        if (invocation != null) {
            nextAttempts.put(invocation, replyWasLost ? Standing.IGNORED : standing);
            if (nextAttempts.size() > MOST_FAILED_INVOCATIONS) {
                nextAttempts.remove(nextAttempts.keySet().iterator().next());
            }
        }
        return replyWasLost ? standing : Standing.IGNORED;
    }
}
