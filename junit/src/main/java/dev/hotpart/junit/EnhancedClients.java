package dev.hotpart.junit;

import java.util.function.Function;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Builds the enhanced clients, which are known by name since they may not be on the class path. */
final class EnhancedClients {
    private static final String SYNC = "software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient";
    private static final String ASYNC = "software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient";

    private EnhancedClients() {}

    static boolean include(Class<?> type) {
        return type.getName().equals(SYNC) || type.getName().equals(ASYNC);
    }

    /** @param plainClients gives the plain client of a type */
    static Object build(Class<?> type, Function<Class<?>, Object> plainClients) {
        if (type.getName().equals(SYNC)) {
            return DynamoDbEnhancedClient.builder()
                    .dynamoDbClient((DynamoDbClient) plainClients.apply(DynamoDbClient.class))
                    .build();
        }
        return DynamoDbEnhancedAsyncClient.builder()
                .dynamoDbClient((DynamoDbAsyncClient) plainClients.apply(DynamoDbAsyncClient.class))
                .build();
    }
}
