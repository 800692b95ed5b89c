package dev.hotpart.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/** Assertions on the errors that the SDK raises. */
public final class Failures {
    private Failures() {}

    public static void assertInvalid(ThrowingCallable call, String messagePart) {
        assertFails(call, "ValidationException", messagePart);
    }

    public static void assertFails(ThrowingCallable call, String code, String messagePart) {
        assertThatThrownBy(call).isInstanceOfSatisfying(DynamoDbException.class, failure -> {
            assertThat(failure.awsErrorDetails().errorCode())
                    .as(failure.getMessage())
                    .isEqualTo(code);
            assertThat(failure.awsErrorDetails().errorMessage()).contains(messagePart);
        });
    }
}
