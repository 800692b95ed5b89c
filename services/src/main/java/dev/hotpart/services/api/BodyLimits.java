package dev.hotpart.services.api;

import static dev.hotpart.core.error.ApiException.validation;

import dev.hotpart.core.error.ApiException;

/** Bounds the memory that reading a request takes. A GetMetricData of 500 queries is well inside both limits. */
public final class BodyLimits {
    private static final int MAX_BYTES = 2 * 1_024 * 1_024;
    private static final int MAX_VALUES = 25_000;

    private BodyLimits() {}

    /** @throws ApiException if a body of this size is too large */
    public static void checkBytes(int bytes) {
        if (bytes > MAX_BYTES) {
            throw validation("The request is larger than " + MAX_BYTES + " bytes.");
        }
    }

    /** @throws ApiException if these are too many fields of a form, or values in CBOR */
    static void checkValues(int values) {
        if (values > MAX_VALUES) {
            throw validation("The request has more than " + MAX_VALUES + " values.");
        }
    }
}
