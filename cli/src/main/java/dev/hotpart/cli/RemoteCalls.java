package dev.hotpart.cli;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The time limits and the checksum of every call that {@link Signing} signs.
 *
 * <p>Two HTTP clients carry those calls, and neither can stand in for the other. {@link HttpUpstream} needs the JDK's,
 * which never repeats a POST. {@link SignedTransport} needs the SDK's, which obeys the environment's HTTP proxy
 * settings.
 */
final class RemoteCalls {
    static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    static final Duration REPLY_LIMIT = Duration.ofSeconds(60);

    private RemoteCalls() {}

    /** @param checksum the reply's {@code x-amz-crc32}; one without it is taken to be whole */
    static boolean isDamaged(byte[] body, Optional<String> checksum) {
        CRC32 actual = new CRC32();
        actual.update(body);
        return checksum.filter(sent -> !sent.equals(Long.toString(actual.getValue())))
                .isPresent();
    }

    static String damageMessage(URI endpoint) {
        return "A reply from " + endpoint + " does not match its checksum.";
    }
}
