package dev.hotpart.core.call;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a call came from, as far as is known.
 *
 * @param file relative to the client's working folder
 * @param line counted from 1; 0 if it is not known
 * @param text the place as people read it, such as {@code src/orders.ts:41} or a Java stack frame
 * @param step the line of the test that led to the call, such as {@code orders.test.ts:12}
 * @param suppressions those of the line and of the test, each as {@code RULE: REASON}
 */
public record CallSite(
        @Nullable String test,
        @Nullable String file,
        int line,
        @Nullable String text,
        @Nullable String step,
        List<String> suppressions) {
    public static final CallSite UNKNOWN = new CallSite(null, null, 0, null, null, List.of());

    public CallSite inTest(@Nullable String name, List<String> ofTest) {
        List<String> all = ofTest.isEmpty()
                ? suppressions
                : Stream.concat(suppressions.stream(), ofTest.stream()).toList();
        return new CallSite(name, file, line, text, step, all);
    }

    /** False if the two calls are known to come from different tests, or from different lines of one. */
    public boolean mayShareStepWith(CallSite other) {
        return Objects.equals(test, other.test) && (step == null || other.step == null || step.equals(other.step));
    }

    /** Whether the test's own line made the call, with at most a library between. */
    public boolean isStep() {
        return step != null && step.equals(file + ":" + line);
    }
}
