package dev.hotpart.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a call was made, if that is known, and whether it is the test's own.
 *
 * @param step the line of the test that led to it
 */
record Attribution(
        @Nullable StackTraceElement frame, @Nullable StackTraceElement step, boolean isTests) {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** @param namesCaller if not, the instance takes the call for the application's */
    Map<String, String> headers(boolean namesCaller) {
        Map<String, String> headers = new HashMap<>();
        if (namesCaller) {
            headers.put("x-hotpart-caller", isTests ? "test" : "application");
        }
        if (frame != null) {
            String file = frame.getFileName();
            int line = frame.getLineNumber();
            headers.put(
                    "x-hotpart-frame",
                    encoded(frame.getClassName() + "." + frame.getMethodName() + "(" + file + ":" + line + ")"));
            pathOf(frame).ifPresent(path -> {
                headers.put("x-hotpart-call-site", encoded(path + ":" + line));
                SuppressingComments.at(path, line).ifPresent(text -> headers.put("x-hotpart-suppress", encoded(text)));
            });
        }
        if (step != null) {
            pathOf(step).ifPresent(path -> headers.put("x-hotpart-step", encoded(path + ":" + step.getLineNumber())));
        }
        return headers;
    }

    private static Optional<String> pathOf(StackTraceElement frame) {
        return Optional.ofNullable(frame.getFileName())
                .filter(file -> frame.getLineNumber() > 0)
                .map(file -> SourceFiles.pathOf(frame.getClassName(), file));
    }

    private static String encoded(String text) {
        StringBuilder header = new StringBuilder(text.length());
        for (byte each : text.getBytes(UTF_8)) {
            if (each >= ' ' && each <= '~' && each != '%') {
                header.append((char) each);
            } else {
                header.append('%').append(HEX.toHexDigits(each));
            }
        }
        return header.toString();
    }
}
