package dev.hotpart.core.operation;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

/** One operation of the API. It holds no state. */
public interface Operation {
    Shape input();

    Traits traits();

    /** @throws ApiException to answer with an error */
    Output run(Input request, Exchange exchange);
}
