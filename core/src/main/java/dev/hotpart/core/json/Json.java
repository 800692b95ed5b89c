package dev.hotpart.core.json;

import dev.hotpart.core.memory.HeapShare;
import java.io.OutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** Opens parsers and generators with the limits that the protocol needs. */
public final class Json {
    /** Far past what 32 levels of attribute values take, so that those get DynamoDB's own message. */
    private static final int MAX_NESTING = 1_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_NESTING)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();

    private static final long BYTES_PER_FACTORY = HeapShare.HISTORY.bytes();

    /**
     * A factory keeps the member names that its parsers meet, however long, so that it need not decode them again. It
     * is replaced now and then, which bounds them. A race on these two only moves that moment.
     */
    private static volatile JsonFactory parsers = FACTORY.copy();

    private static long bytesParsed;

    private Json() {}

    /** A parser that stands on the first token. */
    public static JsonParser parser(byte[] bytes, int offset) {
        bytesParsed += bytes.length;
        if (bytesParsed > BYTES_PER_FACTORY) {
            bytesParsed = 0;
            parsers = FACTORY.copy();
        }
        JsonParser parser = parsers.createParser(ObjectReadContext.empty(), bytes, offset, bytes.length - offset);
        parser.nextToken();
        return parser;
    }

    public static JsonGenerator generator(OutputStream out) {
        return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
    }
}
