package dev.hotpart.core.memory;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;

/** A refusal for want of memory. Nothing that was refused has been done. */
public final class MemoryShortage extends ApiException {
    public static final String LARGER_HEAP = "give Java a larger heap, as with HOTPART_JAVA_OPTS=-Xmx4g";

    private MemoryShortage(ErrorType type, String message) {
        super(type, message);
    }

    /** Trying again will not help until something is deleted, so SDKs must not retry it. */
    public static MemoryShortage full(String message) {
        return new MemoryShortage(ErrorType.MEMORY_FULL, message);
    }

    /** Other calls hold the memory for the moment, so SDKs should retry it. */
    public static MemoryShortage busy() {
        return new MemoryShortage(
                ErrorType.SERVICE_UNAVAILABLE,
                "Other calls are using the memory that this one needs. Try again, or " + LARGER_HEAP + ".");
    }

    public static MemoryShortage tooLarge(long mostBytes) {
        return new MemoryShortage(
                ErrorType.VALIDATION,
                "The request needs more than the " + (mostBytes >> 20)
                        + " MB of memory that Hotpart can give to one call. Make it smaller, or " + LARGER_HEAP + ".");
    }
}
