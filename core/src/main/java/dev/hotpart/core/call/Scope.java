package dev.hotpart.core.call;

import dev.hotpart.core.wire.Input;
import java.util.List;

/** How much a call of an operation can touch. It tells a server where to run the call, and what to set aside for it. */
public enum Scope {
    /** Definitions, and perhaps every item of a table, a few at a time. */
    DEFINITIONS(512 << 10, false),
    ONE_ITEM(512 << 10, true),
    ONE_PAGE(3 << 20, true),
    /** Up to a page, in as many steps as the request likes. */
    MANY_STEPS(3 << 20, false),
    MANY_ITEMS(16 << 20, false);

    /** Each operator may cost a pass over a page, and this leaves room for a few dozen. */
    private static final int BRIEF_EXPRESSION_CHARS = 512;

    private static final List<String> EXPRESSIONS =
            List.of("ConditionExpression", "FilterExpression", "UpdateExpression");
    private static final List<String> LEGACY_CONDITIONS = List.of("Expected", "QueryFilter", "ScanFilter");

    private final long usualBytes;
    private final boolean canBeBrief;

    Scope(long usualBytes, boolean canBeBrief) {
        this.usualBytes = usualBytes;
        this.canBeBrief = canBeBrief;
    }

    /** The memory that is enough for nearly every call, besides its request. */
    public long usualBytes() {
        return usualBytes;
    }

    public boolean canBeBrief() {
        return canBeBrief;
    }

    /** Whether a call takes so little time that others can wait for it. */
    public boolean isBrief(Input request) {
        int chars = 0;
        for (String expression : EXPRESSIONS) {
            chars += request.string(expression, "").length();
        }
        return canBeBrief
                && chars <= BRIEF_EXPRESSION_CHARS
                && request.present(LEGACY_CONDITIONS).isEmpty();
    }
}
