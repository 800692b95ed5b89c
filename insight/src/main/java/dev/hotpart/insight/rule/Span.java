package dev.hotpart.insight.rule;

/** How much of a run with sandboxes a rule looks at. */
public enum Span {
    /** One sandbox at a time, since it follows items, or the clock, from call to call. */
    ONE_SANDBOX,
    /** Each sandbox, and also their sum, which may be large enough to judge when none of them is. */
    EACH_AND_ALL,
    /** Only the sum, since it tells of what never happens, and one test leaves most things undone. */
    WHOLE_RUN
}
