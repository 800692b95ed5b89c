package dev.hotpart.testkit;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs work side by side. */
public final class Threads {
    private Threads() {}

    /** Returns once all of them have, and fails if any did. */
    public static void together(int count, IntConsumer work) {
        CompletableFuture.allOf(IntStream.range(0, count)
                        .mapToObj(
                                i -> CompletableFuture.runAsync(() -> work.accept(i), task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
