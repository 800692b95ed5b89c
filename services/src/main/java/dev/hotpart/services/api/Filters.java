package dev.hotpart.services.api;

import dev.hotpart.core.wire.Input;
import org.jspecify.annotations.Nullable;

/** The optional members by which a request narrows a listing. One that is left out allows everything. */
public final class Filters {
    private Filters() {}

    public static boolean allows(Input request, String member, @Nullable String value) {
        return !request.has(member) || request.string(member).equals(value);
    }

    public static boolean lists(Input request, String member, String value) {
        return request.strings(member).isEmpty() || request.strings(member).contains(value);
    }
}
