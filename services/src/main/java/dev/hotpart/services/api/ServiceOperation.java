package dev.hotpart.services.api;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

/** One operation of a side service, whichever protocol it comes in. */
public interface ServiceOperation {
    Shape input();

    /** Whether it can change what is stored. If so, its reply waits for the store to sync. */
    boolean writes();

    /**
     * Refuses a request by throwing an {@link ApiException}, or a {@link ServiceError} where core has no such error.
     */
    Output run(Input request, Context context);
}
