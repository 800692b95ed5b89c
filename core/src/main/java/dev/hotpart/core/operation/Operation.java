package dev.hotpart.core.operation;

import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

/** One operation of the API. It holds no state. */
public interface Operation {
    Shape input();

    default Scope scope() {
        return Scope.DEFINITIONS;
    }

    /** @throws ApiException to answer with an error */
    Output run(Input request, Exchange exchange);
}
