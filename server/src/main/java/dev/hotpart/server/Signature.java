package dev.hotpart.server;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.protocol.Callers;
import dev.hotpart.server.http.HttpCall;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a request signed with Signature Version 4 says of itself, in its Authorization header or in its query.
 *
 * @param scope the date, region, service and terminator
 * @param lifetime how long after {@code time} a presigned address holds, or null if it does not say
 */
record Signature(
        String keyId,
        List<String> scope,
        List<String> signedHeaders,
        String value,
        Instant time,
        @Nullable Duration lifetime,
        @Nullable String sessionToken) {
    static final String ALGORITHM = "AWS4-HMAC-SHA256";
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private static final long MAX_LIFETIME_SECONDS = Duration.ofDays(7).toSeconds();

    /** @throws ApiException if there is none, or a part is missing or malformed */
    static Signature of(HttpCall call) {
        // This refuses a request that lacks any of the parts read below.
        Callers.of(call);
        String header = call.header("Authorization");
        UnaryOperator<String> part = name ->
                header == null ? requireNonNull(call.queryParameter("X-Amz-" + name)) : Callers.parameter(header, name);
        String algorithm =
                header == null ? part.apply("Algorithm") : header.strip().split(" ", 2)[0];
        if (!algorithm.equals(ALGORITHM)) {
            throw incomplete("Unsupported AWS 'algorithm': '" + algorithm + "'.");
        }
        List<String> credential = List.of(part.apply("Credential").split("/", -1));
        if (credential.size() != 5) {
            throw incomplete(
                    "Credential must have exactly 5 slash-delimited elements, e.g. keyid/date/region/service/term, got '"
                            + part.apply("Credential") + "'");
        }
        return new Signature(
                credential.get(0),
                credential.subList(1, 5),
                List.of(part.apply("SignedHeaders").split(";", -1)),
                part.apply("Signature"),
                header == null ? time(part.apply("Date"), TIME) : time(call),
                header == null ? lifetime(call.queryParameter("X-Amz-Expires")) : null,
                header == null ? call.queryParameter("X-Amz-Security-Token") : call.header("X-Amz-Security-Token"));
    }

    private static Instant time(HttpCall call) {
        String stamp = call.header("X-Amz-Date");
        String text = stamp == null ? requireNonNull(call.header("Date")) : stamp;
        return time(text, stamp == null && text.contains(" ") ? DateTimeFormatter.RFC_1123_DATE_TIME : TIME);
    }

    private static Instant time(String text, DateTimeFormatter format) {
        try {
            return format.parse(text, Instant::from);
        } catch (DateTimeException malformed) {
            throw incomplete("Date must be in ISO-8601 'basic format'. Got '" + text
                    + "'. See http://en.wikipedia.org/wiki/ISO_8601");
        }
    }

    private static @Nullable Duration lifetime(@Nullable String seconds) {
        if (seconds == null) {
            return null;
        }
        if (!seconds.matches("\\d{1,9}") || Long.parseLong(seconds) > MAX_LIFETIME_SECONDS) {
            throw incomplete("X-Amz-Expires must be a number of seconds, at most " + MAX_LIFETIME_SECONDS + ".");
        }
        return Duration.ofSeconds(Long.parseLong(seconds));
    }

    private static ApiException incomplete(String message) {
        return new ApiException(ErrorType.INCOMPLETE_SIGNATURE, message);
    }
}
