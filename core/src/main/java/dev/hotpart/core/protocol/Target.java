package dev.hotpart.core.protocol;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.operation.Operation;
import java.util.List;

/** An operation, under the name that a request gives it. */
public record Target(String name, Operation operation, Traits traits) {
    Target(String name, Operation operation) {
        this(name, operation, operation.traits());
    }

    /** Whether the reply to a call that did this must wait for the store to sync. */
    boolean mayHaveWritten(List<Access> accesses) {
        return traits.isOnItems()
                ? accesses.stream().anyMatch(access -> access.intent() instanceof Write)
                : traits.effect() == Traits.Effect.WRITES;
    }
}
