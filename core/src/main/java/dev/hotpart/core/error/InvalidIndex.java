package dev.hotpart.core.error;

import static dev.hotpart.core.error.ApiException.invalidParameter;

/** A definition is refused because of one of its indexes, which a tool can then point at. */
public final class InvalidIndex extends ApiException {
    private final String index;

    public InvalidIndex(String index, String detail) {
        super(ErrorType.VALIDATION, invalidParameter(detail).text());
        this.index = index;
    }

    public String index() {
        return index;
    }
}
