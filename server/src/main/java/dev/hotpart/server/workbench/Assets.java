package dev.hotpart.server.workbench;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.Responses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The browser app's files, from the class path. */
final class Assets {
    static final String PREFIX = "/ui/";

    private static final String ROOT = "/dev/hotpart/workbench/";
    private static final String PAGE = "index.html";
    private static final Pattern FILE = Pattern.compile("(?:assets/)?[\\w-]+\\.(\\w+)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "txt", "text/plain; charset=utf-8",
            "svg", "image/svg+xml",
            "woff2", "font/woff2");

    /** Only the jar's own files load, and with no Trusted Types policy no script can turn a string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
            + "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types 'none'";

    private Assets() {}

    static Response get(String path) {
        if (!path.startsWith(PREFIX)) {
            return new Response(302, Map.of("Location", PREFIX), Bytes.EMPTY, 0);
        }
        String name = path.equals(PREFIX) ? PAGE : path.substring(PREFIX.length());
        Matcher file = FILE.matcher(name);
        String type = file.matches() ? TYPES.get(file.group(1)) : null;
        byte[] content = type == null ? null : read(name);
        if (type == null || content == null) {
            return Responses.problem(
                    404,
                    name.equals(PAGE)
                            ? "This Hotpart was built without its workbench. Install Node.js 20 or later, and build it again."
                            : "The workbench has no such file");
        }
        // The name of an asset holds a hash of its content.
        String caching = name.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache";
        return new Response(
                200,
                Map.of(
                        "Content-Type",
                        type,
                        "Cache-Control",
                        caching,
                        "Content-Security-Policy",
                        POLICY,
                        "X-Content-Type-Options",
                        "nosniff",
                        "Referrer-Policy",
                        "same-origin"),
                Bytes.wrap(content),
                0);
    }

    private static byte @Nullable [] read(String name) {
        try (InputStream in = Assets.class.getResourceAsStream(ROOT + name)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
