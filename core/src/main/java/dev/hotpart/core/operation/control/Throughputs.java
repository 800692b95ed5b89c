package dev.hotpart.core.operation.control;

import static dev.hotpart.core.error.ApiException.invalidParameter;
import static dev.hotpart.core.error.ApiException.validation;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.InvalidIndex;
import dev.hotpart.core.table.Rates;
import dev.hotpart.core.table.Throughput;
import dev.hotpart.core.wire.Input;
import org.jspecify.annotations.Nullable;

/** Reads the throughput members of a table or GSI. */
final class Throughputs {
    private static final long MAX_UNITS = 1_000_000_000_000L;
    private static final long NO_MAXIMUM = -1;

    private Throughputs() {}

    static @Nullable Rates provisioned(Input owner) {
        Input given = owner.optionalStructure("ProvisionedThroughput");
        return given == null ? null : new Rates(units(given, "ReadCapacityUnits"), units(given, "WriteCapacityUnits"));
    }

    static boolean isOutOfBounds(Input owner) {
        Input given = owner.optionalStructure("ProvisionedThroughput");
        return given != null
                && Math.max(given.number("ReadCapacityUnits"), given.number("WriteCapacityUnits")) > MAX_UNITS;
    }

    /** Applies OnDemandThroughput and WarmThroughput. */
    static Throughput withLimits(Throughput throughput, Input owner) {
        Throughput result = throughput;
        Input maximum = owner.optionalStructure("OnDemandThroughput");
        if (maximum != null) {
            if (!throughput.onDemand()) {
                throw invalidParameter("OnDemandThroughput cannot be specified when BillingMode is PROVISIONED");
            }
            result = result.withMaximum(new Rates(
                    maximum(maximum, "MaxReadRequestUnits", throughput.maximum().read()),
                    maximum(
                            maximum,
                            "MaxWriteRequestUnits",
                            throughput.maximum().write())));
        }
        Input warm = owner.optionalStructure("WarmThroughput");
        if (warm != null) {
            result = result.warmedTo(new Rates(
                    warm(warm, "ReadUnitsPerSecond", throughput.warm().read()),
                    warm(warm, "WriteUnitsPerSecond", throughput.warm().write())));
        }
        return result;
    }

    static ApiException notForOnDemandTable() {
        return invalidParameter(
                "Neither ReadCapacityUnits nor WriteCapacityUnits can be specified when BillingMode is PAY_PER_REQUEST");
    }

    static ApiException notForOnDemandIndex(String name) {
        return new InvalidIndex(
                name,
                "ProvisionedThroughput should not be specified for index: " + name
                        + " when BillingMode is PAY_PER_REQUEST");
    }

    /** @param what "the table", or "the index" and its name */
    static ApiException wouldNotChange(String what, Rates rates) {
        return validation(
                ("The provisioned throughput for %1$s will not change. The requested value equals the current value. "
                                + "Current ReadCapacityUnits provisioned for %1$s: %2$d. Requested ReadCapacityUnits: %2$d. "
                                + "Current WriteCapacityUnits provisioned for %1$s: %3$d. Requested WriteCapacityUnits: %3$d. "
                                + "Refer to the Amazon DynamoDB Developer Guide for current limits and how to request higher limits.")
                        .formatted(what, rates.read(), rates.write()));
    }

    private static long units(Input given, String member) {
        long units = given.number(member);
        if (units > MAX_UNITS) {
            throw validation("Given value " + units + " for " + member + " is out of bounds");
        }
        return units;
    }

    private static long maximum(Input given, String member, long current) {
        if (given.has(member) && given.number(member) < 1 && given.number(member) != NO_MAXIMUM) {
            throw invalidParameter("Requested " + member + " for OnDemandThroughput is outside of valid range");
        }
        return given.has(member) ? units(given, member) : current;
    }

    private static long warm(Input given, String member, long current) {
        if (given.number(member, current) < current) {
            throw invalidParameter("Requested " + member + " for WarmThroughput is lower than current WarmThroughput, "
                    + "decreasing WarmThroughput is not supported");
        }
        return given.has(member) ? units(given, member) : current;
    }
}
