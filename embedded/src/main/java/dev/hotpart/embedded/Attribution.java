package dev.hotpart.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a call was made, if that is known, and whether it is the test's own. */
record Attribution(@Nullable StackTraceElement frame, boolean isTests) {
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
            if (file != null && line > 0) {
                headers.put(
                        "x-hotpart-call-site", encoded(SourceFiles.pathOf(frame.getClassName(), file) + ":" + line));
            }
        }
        return headers;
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
