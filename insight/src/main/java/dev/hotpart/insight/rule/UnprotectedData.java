package dev.hotpart.insight.rule;

import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.report.Severity;

/** Nothing in a template would keep a table's items through a mistake. */
final class UnprotectedData extends Rule {
    UnprotectedData() {
        super("unprotected-data", Severity.WARNING, "Nothing protects the table's data", Need.DEFINITION_FILES);
    }

    /** A table that has one of the two safeguards gets only a note. */
    @Override
    void assess(Assessment assessment) {
        assessment.forEachDesign((table, design) -> {
            Design.Safeguards has = design.safeguards();
            if (has == null || (has.isKept() && has.isBackedUp())) {
                return;
            }
            assessment
                    .on(table)
                    .asNoteUnless(!has.isKept() && !has.isBackedUp())
                    .report(
                            1,
                            ((has.isBackedUp()
                                                    ? ""
                                                    : "The table has no backups, so a bad deploy's writes cannot be undone. ")
                                            + (has.isKept()
                                                    ? ""
                                                    : "Nothing stops the table from being deleted, alone or with its stack."))
                                    .strip(),
                            (has.isBackedUp() ? "" : "Turn on point-in-time recovery. ")
                                    + (has.isKept()
                                            ? ""
                                            : "Turn on deletion protection, or set DeletionPolicy to Retain. ")
                                    + "If its items can be made again, suppress this rule.");
        });
    }
}
