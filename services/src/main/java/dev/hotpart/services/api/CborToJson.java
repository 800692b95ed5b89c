package dev.hotpart.services.api;

import static dev.hotpart.core.error.ApiException.validation;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.json.Json;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.dataformat.cbor.CBORFactory;

/** Rewrites a CBOR request as JSON, within the {@link BodyLimits}. */
final class CborToJson {
    /** Member names are not cached, because a request could fill the cache with long ones. */
    private static final CBORFactory CBOR = CBORFactory.builder()
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    /** Escapes make text six times as long at most. Only string references, which no SDK sends, reach this. */
    private static final long MAX_GROWTH = 8;

    /** Checks each block that the generator writes, so it stops in the middle of a long string too. */
    private static final class BoundedJson extends ByteArrayOutputStream {
        private final int cborBytes;

        BoundedJson(int cborBytes) {
            this.cborBytes = cborBytes;
        }

        @Override
        public synchronized void write(byte[] block, int offset, int length) {
            BodyLimits.checkBytes(count + length);
            if (count + length > MAX_GROWTH * cborBytes) {
                throw validation(
                        "The request's string references make it more than " + MAX_GROWTH + " times as large.");
            }
            super.write(block, offset, length);
        }
    }

    private CborToJson() {}

    static byte[] convert(byte[] cbor) {
        ByteArrayOutputStream out = new BoundedJson(cbor.length);
        try (JsonParser parser = CBOR.createParser(ObjectReadContext.empty(), cbor);
                JsonGenerator json = Json.generator(out)) {
            int values = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue() || token.isStructStart()) {
                    BodyLimits.checkValues(++values);
                }
                checkJsonHas(token, parser);
                json.copyCurrentEvent(parser);
            }
        } catch (JacksonException e) {
            throw ApiException.serialization("The body is not valid CBOR");
        }
        return out.toByteArray();
    }

    /** Byte strings and non-finite numbers would become JSON strings, and no member of these services takes them. */
    private static void checkJsonHas(JsonToken token, JsonParser parser) {
        if (token == JsonToken.VALUE_EMBEDDED_OBJECT || parser.isNaN()) {
            throw ApiException.serialization("The body holds a byte string, or a number that is not finite");
        }
    }
}
