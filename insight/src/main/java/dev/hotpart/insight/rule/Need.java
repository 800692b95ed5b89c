package dev.hotpart.insight.rule;

/**
 * Evidence that a rule cannot do without, and that not every report has. Table definitions and sample items are always
 * there, so a rule that reads only those declares no need.
 */
enum Need {
    /** An application's calls. Lint has none. */
    TRAFFIC,
    /** The item that each write replaced. A proxy cannot see it. */
    OLD_ITEMS,
    /** A run that has not failed or been stopped. Without it the rule still runs, but its findings are unconfirmed. */
    UNINTERRUPTED_RUN,
    /** The files that define the tables. Only lint has them. */
    DEFINITION_FILES,
    /** An earlier report. An {@link Assessment} never has one: reports are compared once they are complete. */
    BASELINE
}
