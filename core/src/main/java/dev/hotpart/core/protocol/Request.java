package dev.hotpart.core.protocol;

import dev.hotpart.core.memory.Reservation;
import org.jspecify.annotations.Nullable;

/** An HTTP request for the API, as any transport can give it. */
public interface Request {
    /** Names are matched whatever their case. */
    @Nullable
    String header(String name);

    @Nullable
    String queryParameter(String name);

    /** Without the query. DynamoDB itself ignores it. */
    default String path() {
        return "/";
    }

    byte[] body();

    default Reservation reservation() {
        return Reservation.UNLIMITED;
    }
}
