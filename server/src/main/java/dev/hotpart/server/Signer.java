package dev.hotpart.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hotpart.core.item.Digests;
import dev.hotpart.server.http.HttpCall;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Works out what a request's signature should be. The AWS SDK's signer cannot: it chooses for itself which headers to
 * sign, where a server must sign the ones that the client chose.
 */
final class Signer {
    private static final String HMAC = "HmacSHA256";
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private Signer() {}

    static String sign(HttpCall call, Signature claimed, String secret) {
        byte[] key = ("AWS4" + secret).getBytes(UTF_8);
        for (String part : claimed.scope()) {
            key = hmac(key, part);
        }
        String summary = String.join(
                "\n",
                Signature.ALGORITHM,
                Signature.TIME.format(claimed.time()),
                String.join("/", claimed.scope()),
                sha256(canonical(call, claimed.signedHeaders())));
        return HexFormat.of().formatHex(hmac(key, summary));
    }

    private static byte[] canonical(HttpCall call, List<String> signedHeaders) {
        StringBuilder headers = new StringBuilder();
        for (String name : signedHeaders) {
            String values = call.headers(name).stream()
                    .map(value -> SPACES.matcher(value.strip()).replaceAll(" "))
                    .collect(joining(","));
            headers.append(name).append(':').append(values).append('\n');
        }
        // The path is escaped a second time. Latin-1, as which Netty read the headers, gives back the bytes sent.
        return String.join(
                        "\n",
                        call.method().name(),
                        escape(call.rawPath()).replace("%2F", "/"),
                        query(call),
                        headers,
                        String.join(";", signedHeaders),
                        sha256(call.body()))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String query(HttpCall call) {
        return call.query().entrySet().stream()
                .filter(parameter -> !parameter.getKey().equals("X-Amz-Signature"))
                .flatMap(parameter -> parameter.getValue().stream()
                        .map(value -> Map.entry(escape(parameter.getKey()), escape(value))))
                .sorted(Map.Entry.<String, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                .collect(joining("&"));
    }

    /** RFC 3986 differs from form encoding in three characters. */
    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(Digests.named("SHA-256").digest(bytes));
    }

    private static byte[] hmac(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
