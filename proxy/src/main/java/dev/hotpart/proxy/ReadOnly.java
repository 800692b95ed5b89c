package dev.hotpart.proxy;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.json.Json;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Says whether a call is certain to change nothing. Whatever it is unsure of counts as a write. */
final class ReadOnly {

    private static final Pattern SELECT = Pattern.compile("\\s*+SELECT\\b[^;]*+;?\\s*", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");

    private ReadOnly() {}

    static boolean allows(Traits traits, byte[] body) {
        return traits.effect() == Traits.Effect.READS || (traits.isPartiQl() && onlySelects(body));
    }

    /** Looks at every member of that name, wherever it is, so that it cannot matter which the upstream takes. */
    private static boolean onlySelects(byte[] body) {
        try (JsonParser parser = Json.parser(body, 0)) {
            for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING
                        && "Statement".equalsIgnoreCase(parser.currentName())
                        && !isOneSelect(parser.getString())) {
                    return false;
                }
            }
            return true;
        } catch (JacksonException malformed) {
            return false;
        }
    }

    private static boolean isOneSelect(String statement) {
        return SELECT.matcher(QUOTED.matcher(statement).replaceAll("?")).matches();
    }
}
