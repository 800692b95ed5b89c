package dev.hotpart.services.api;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

/** One operation of a side service, whichever protocol it comes in. */
public interface ServiceOperation {
    Shape input();

    /** @throws ServiceError if the request is refused */
    Output run(Input request, Context context);
}
