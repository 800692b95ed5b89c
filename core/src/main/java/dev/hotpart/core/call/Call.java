package dev.hotpart.core.call;

import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.hazard.Exposure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request that has been answered.
 *
 * @param time when it arrived, in epoch milliseconds on the instance's clock
 * @param tableName null unless it is about a table as a whole, as DescribeTable is
 * @param accesses one for each item or page; none if it is not a data call, or was refused as invalid
 * @param error what the caller was told, or null for a success
 * @param injected whether a hazard or a scripted fault failed it, in whole or in part
 * @param latencyNanos the real time that it took, with any scripted latency
 * @param streamRead null unless it is a GetRecords that succeeded
 */
public record Call(
        long time,
        Caller caller,
        String operation,
        Traits traits,
        @Nullable String tableName,
        int requestBytes,
        List<Access> accesses,
        @Nullable ErrorType error,
        boolean injected,
        Exposure exposure,
        long latencyNanos,
        @Nullable StreamRead streamRead) {

    /** @param suppressions the test's, as a {@link CallSite} holds them */
    public Call inTest(@Nullable String test, List<String> suppressions) {
        return with(time, caller.from(caller.callSite().inTest(test, suppressions)));
    }

    /** The same call on another clock. */
    public Call at(long otherTime) {
        return with(otherTime, caller);
    }

    private Call with(long when, Caller who) {
        return new Call(
                when,
                who,
                operation,
                traits,
                tableName,
                requestBytes,
                accesses,
                error,
                injected,
                exposure,
                latencyNanos,
                streamRead);
    }
}
