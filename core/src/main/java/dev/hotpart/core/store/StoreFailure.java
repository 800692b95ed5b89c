package dev.hotpart.core.store;

import org.jspecify.annotations.Nullable;

/** The store cannot do what was asked, as when a disk is full. The message is a sentence for the user. */
public sealed class StoreFailure extends RuntimeException permits StoreFull {
    public StoreFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
