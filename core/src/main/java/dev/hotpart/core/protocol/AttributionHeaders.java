package dev.hotpart.core.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.call.Origin;
import dev.hotpart.core.error.ApiException;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Hotpart's own headers, which say where a call was made and on whose behalf. */
final class AttributionHeaders {
    private static final Pattern FILE_AND_LINE = Pattern.compile("(.+?):(\\d{1,9})(?::\\d+)?");
    private static final String CALLER = "x-hotpart-caller";
    private static final int MOST_CHARACTERS = 500;

    private AttributionHeaders() {}

    /** @throws ApiException if the caller is of no known kind */
    static Origin originOf(Request request) {
        if (request.header("x-hotpart-workbench") != null) {
            return Origin.WORKBENCH;
        }
        String caller = request.header(CALLER);
        if (caller == null || caller.equalsIgnoreCase("application")) {
            return Origin.APPLICATION;
        }
        if (caller.equalsIgnoreCase("test")) {
            return Origin.TEST;
        }
        throw ApiException.validation("The header x-hotpart-caller must be 'test' or 'application'");
    }

    static boolean isLabelled(Request request) {
        return request.header(CALLER) != null;
    }

    static CallSite callSiteOf(Request request) {
        String place = textOf(request, "x-hotpart-call-site");
        String suppression = textOf(request, "x-hotpart-suppress");
        if (place == null && suppression == null) {
            return CallSite.UNKNOWN;
        }
        String frame = textOf(request, "x-hotpart-frame");
        Matcher parts = FILE_AND_LINE.matcher(requireNonNullElse(place, ""));
        boolean hasLine = parts.matches();
        return new CallSite(
                null,
                hasLine ? parts.group(1) : null,
                hasLine ? Integer.parseInt(parts.group(2)) : 0,
                frame == null ? place : frame,
                textOf(request, "x-hotpart-step"),
                suppression == null ? List.of() : List.of(suppression));
    }

    private static @Nullable String textOf(Request request, String name) {
        String header = request.header(name);
        return header == null || header.isEmpty() ? null : decoded(header);
    }

    private static String decoded(String header) {
        String text = header.substring(0, Math.min(header.length(), MOST_CHARACTERS));
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
