package dev.hotpart.services.api;

import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.dataformat.cbor.CBORFactory;
import tools.jackson.dataformat.cbor.CBORGenerator;

/** Smithy RPC v2 CBOR. A request is converted to JSON, so that one reader checks both protocols. */
record CborProtocol(Request request) implements Protocol {
    private static final CBORFactory CBOR = new CBORFactory();
    private static final Map<String, String> HEADERS =
            Map.of("Content-Type", "application/cbor", "smithy-protocol", "rpc-v2-cbor");
    private static final int EPOCH_SECONDS_TAG = 1;

    @Override
    public String operation() {
        return request.path().substring(request.path().lastIndexOf('/') + 1);
    }

    @Override
    public Input read(Shape shape) {
        return shape.read(request.body().length == 0 ? new Output().toJson() : CborToJson.convert(request.body()));
    }

    @Override
    public Response reply(Output output) {
        return ServiceResponses.of(200, ServiceResponses.newRequestId(), HEADERS, encode(output));
    }

    @Override
    public Response refuse(ServiceError error) {
        return ServiceResponses.cloudWatchError(error, HEADERS, CborProtocol::encode);
    }

    private static byte[] encode(Output output) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CBORGenerator cbor = (CBORGenerator) CBOR.createGenerator(ObjectWriteContext.empty(), out)) {
            write(cbor, output);
        }
        return out.toByteArray();
    }

    private static void write(CBORGenerator cbor, Object value) {
        if (value instanceof Output structure) {
            write(cbor, structure.members());
        } else if (value instanceof Map<?, ?> map) {
            cbor.writeStartObject();
            map.forEach((name, member) -> {
                cbor.writeName((String) name);
                write(cbor, member);
            });
            cbor.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            cbor.writeStartArray();
            elements.forEach(element -> write(cbor, element));
            cbor.writeEndArray();
        } else if (value instanceof Instant time) {
            cbor.writeTag(EPOCH_SECONDS_TAG);
            cbor.writeNumber(time.toEpochMilli() / 1_000d);
        } else if (value instanceof Double number) {
            cbor.writeNumber(number.doubleValue());
        } else if (value instanceof Number number) {
            cbor.writeNumber(number.longValue());
        } else if (value instanceof Boolean flag) {
            cbor.writeBoolean(flag);
        } else {
            cbor.writeString(value.toString());
        }
    }
}
