package dev.hotpart.runtime.transfer;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.InvalidIndex;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Node;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An endpoint said no, or did not answer. The message is a sentence for the user. */
public final class Refusal extends RuntimeException {
    /** The code of a fault that would pass in time, but had not when the retries ended. */
    static final String GAVE_UP = "GaveUp";

    /** The statuses that AWS's SDKs retry, whatever the error is called. */
    private static final Set<Integer> TRANSIENT_STATUSES = Set.of(429, 500, 502, 503, 504);

    private static final Set<String> TRANSIENT_CODES = Set.of(
            "ProvisionedThroughputExceededException",
            "ThrottlingException",
            "RequestLimitExceeded",
            "TransactionConflictException",
            "ReplicatedWriteConflictException",
            "RequestTimeout",
            "RequestTimeoutException",
            "InternalServerError",
            "ServiceUnavailable",
            Endpoint.UNAVAILABLE);

    private final String code;
    private final boolean isTransient;
    private final @Nullable String index;

    /** @param code DynamoDB's name for the error, such as {@code ValidationException}; empty if it gave none */
    public Refusal(String code, String message) {
        this(code, message, false, null);
    }

    /** From a DynamoDB in this process, which can say more than the wire does. */
    Refusal(ApiException refusal) {
        this(
                refusal.type().code(),
                refusal.text(),
                false,
                refusal instanceof InvalidIndex invalid ? invalid.index() : null);
    }

    private Refusal(String code, String message, boolean hasTransientStatus, @Nullable String index) {
        super(BadFile.printable(message));
        this.index = index;
        this.code = code;
        this.isTransient = hasTransientStatus || TRANSIENT_CODES.contains(code);
    }

    /** The error in a reply's body, if it is in DynamoDB's form. */
    public static Optional<Refusal> in(int status, byte[] body) {
        try {
            Node error = Endpoint.parse(body);
            String message = error.optional("message")
                    .or(() -> error.optional("Message"))
                    .map(Node::text)
                    .orElse("");
            return error.optional("__type")
                    .map(Node::text)
                    .map(type -> new Refusal(
                            type.substring(type.indexOf('#') + 1), message, TRANSIENT_STATUSES.contains(status), null));
        } catch (BadFile notJson) {
            return Optional.empty();
        }
    }

    /** The message, after the name of the error where the endpoint gave one. */
    public String describe() {
        return BadFile.printable(
                (Set.of("", GAVE_UP, Endpoint.NO_TABLE).contains(code) ? "" : code + ": ") + getMessage());
    }

    /** The index that is at fault, where that is known. */
    public @Nullable String index() {
        return index;
    }

    String code() {
        return code;
    }

    /** Whether the fault lies in what was sent. */
    boolean isOfInput() {
        return code.equals("ValidationException")
                || code.equals("SerializationException")
                || code.equals("ItemCollectionSizeLimitExceededException");
    }

    boolean isTransient() {
        return isTransient;
    }
}
