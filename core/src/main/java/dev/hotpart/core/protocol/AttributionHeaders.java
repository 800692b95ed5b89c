package dev.hotpart.core.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.call.Origin;
import dev.hotpart.core.error.ApiException;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Hotpart's own headers, which say where a call was made and on whose behalf. */
final class AttributionHeaders {
    private static final Pattern FILE_AND_LINE = Pattern.compile("(.+?):(\\d{1,9})(?::\\d+)?");
    private static final int MOST_CHARACTERS = 500;

    private AttributionHeaders() {}

    /** @throws ApiException if the caller is of no known kind */
    static Origin originOf(Request request) {
        if (request.header("x-hotpart-workbench") != null) {
            return Origin.WORKBENCH;
        }
        String caller = request.header("x-hotpart-caller");
        if (caller == null || caller.equalsIgnoreCase("application")) {
            return Origin.APPLICATION;
        }
        if (caller.equalsIgnoreCase("test")) {
            return Origin.TEST;
        }
        throw ApiException.validation("The header x-hotpart-caller must be 'test' or 'application'");
    }

    static CallSite callSiteOf(Request request) {
        String header = request.header("x-hotpart-call-site");
        if (header == null || header.isEmpty()) {
            return CallSite.UNKNOWN;
        }
        String place = decoded(header);
        String frame = request.header("x-hotpart-frame");
        String text = frame == null ? place : decoded(frame);
        Matcher parts = FILE_AND_LINE.matcher(place);
        return parts.matches()
                ? new CallSite(null, parts.group(1), Integer.parseInt(parts.group(2)), text)
                : new CallSite(null, null, 0, text);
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
