package dev.hotpart.core.protocol;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Prepares each namespace once, before its first call. Other calls to it wait meanwhile. */
final class FirstCalls {
    private final BiConsumer<DynamoDb, String> preparation;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();
    private final Set<String> prepared = ConcurrentHashMap.newKeySet();

    FirstCalls(BiConsumer<DynamoDb, String> preparation) {
        this.preparation = preparation;
    }

    /**
     * For a fork that is about to be made. A namespace that is prepared meanwhile is prepared again, which is harmless.
     */
    FirstCalls copy() {
        FirstCalls copy = new FirstCalls(preparation);
        copy.prepared.addAll(prepared);
        return copy;
    }

    /** Every namespace is prepared again, so a preparation must leave alone what is already there. */
    FirstCalls andThen(BiConsumer<DynamoDb, String> later) {
        return new FirstCalls(preparation.andThen(later));
    }

    boolean isPrepared(String namespace) {
        return prepared.contains(namespace);
    }

    /** A preparation that throws is tried again by the next call. */
    void prepare(DynamoDb dynamoDb, String namespace) {
        if (isPrepared(namespace)) {
            return;
        }
        synchronized (locks.computeIfAbsent(namespace, unused -> new Object())) {
            if (!isPrepared(namespace)) {
                preparation.accept(dynamoDb, namespace);
                prepared.add(namespace);
            }
        }
    }
}
