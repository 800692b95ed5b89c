package dev.hotpart.services.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cuts listings into pages. A token names the item to go on from, so deleting what was listed skips nothing. */
public record Paging(ServiceError.Type badToken) {
    public static final Paging CLOUDWATCH = new Paging(ServiceError.Type.INVALID_TOKEN);
    public static final Paging AUTO_SCALING = new Paging(ServiceError.Type.INVALID_SCALING_TOKEN);

    private static final String MEMBER = "NextToken";
    private static final String MARK = "from:";

    /**
     * The reply that lists a page under the given member.
     *
     * @param key unique; the listing is in its order
     */
    public <T> Output page(
            Input request,
            long size,
            String member,
            Stream<T> items,
            Function<T, String> key,
            Function<T, Output> describe) {
        String from = position(request);
        List<Map.Entry<String, T>> rest = items.map(item -> Map.entry(key.apply(item), item))
                .filter(keyed -> keyed.getKey().compareTo(from) >= 0)
                .sorted(Map.Entry.comparingByKey())
                .limit(size + 1)
                .toList();
        return Output.of(
                        member,
                        rest.stream()
                                .limit(size)
                                .map(keyed -> describe.apply(keyed.getValue()))
                                .toList())
                .put(MEMBER, rest.size() > size ? token(rest.get((int) size).getKey()) : null);
    }

    /** A key that sorts in the order of the number, or in the reverse order. The number must not be negative. */
    public static String inOrder(long number, boolean ascending) {
        return HexFormat.of().toHexDigits(ascending ? number : Long.MAX_VALUE - number);
    }

    public String token(String position) {
        return Bytes.utf8(MARK + position).base64();
    }

    /** Empty for the first page. */
    public String position(Input request) {
        String token = request.string(MEMBER, "");
        try {
            String text =
                    token.isEmpty() ? MARK : new String(Base64.getDecoder().decode(token), UTF_8);
            if (text.startsWith(MARK)) {
                return text.substring(MARK.length());
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below, like any other text that was never a token.
        }
        throw badToken.saying("The NextToken is not valid.");
    }
}
