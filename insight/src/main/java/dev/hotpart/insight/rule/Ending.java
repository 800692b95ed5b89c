package dev.hotpart.insight.rule;

/** Whether the application has had time to finish its batches and pages. */
public enum Ending {
    /** It is still running, so work that it left a moment ago may yet be resumed. */
    RUNNING,
    FINISHED,
    /** It failed or was stopped, so unfinished work is reported as unconfirmed. */
    CUT_SHORT
}
