package dev.hotpart.embedded;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;

/** The values in a reply that ask for a {@link FollowUps follow-up}, and those in a request that may answer one. */
final class Tokens {
    private static final List<String> IN_REPLIES =
            List.of("LastEvaluatedKey", "LastEvaluatedTableName", "NextToken", "UnprocessedItems", "UnprocessedKeys");
    private static final List<String> IN_REQUESTS =
            List.of("ExclusiveStartKey", "ExclusiveStartTableName", "NextToken", "RequestItems");

    private Tokens() {}

    static List<Object> in(SdkResponse reply) {
        List<Object> tokens = new ArrayList<>();
        for (String member : IN_REPLIES) {
            reply.getValueForField(member, Object.class).ifPresent(value -> collect(value, tokens));
        }
        return tokens;
    }

    static List<Object> in(SdkRequest request) {
        List<Object> tokens = new ArrayList<>();
        for (String member : IN_REQUESTS) {
            request.getValueForField(member, Object.class).ifPresent(value -> collect(value, tokens));
        }
        return tokens;
    }

    private static void collect(Object value, List<Object> tokens) {
        if (value instanceof Map<?, ?> map) {
            map.values().forEach(each -> collect(each, tokens));
        } else if (value instanceof List<?> list) {
            list.forEach(each -> collect(each, tokens));
        } else if (value instanceof KeysAndAttributes reads) {
            collect(reads.keys(), tokens);
        } else {
            tokens.add(value);
        }
    }
}
