package dev.hotpart.services.api;

import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

/** One request, in the protocol that it came in. */
public sealed interface Protocol permits JsonProtocol, CborProtocol, QueryProtocol {
    /** @param newer whether it is AWS JSON 1.1, as for Application Auto Scaling, or CloudWatch's 1.0 */
    static Protocol json(Request request, boolean newer) {
        return new JsonProtocol(request, newer);
    }

    static Protocol cbor(Request request) {
        return new CborProtocol(request);
    }

    static Protocol query(Request request) {
        return new QueryProtocol(request);
    }

    String operation();

    Input read(Shape shape);

    Response reply(Output output);

    Response refuse(ServiceError error);
}
