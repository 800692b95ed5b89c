package dev.hotpart.insight.rule;

import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;

/** A template defines a table, and nothing that would tell anyone of its throttling. */
final class NoThrottleAlarm extends Rule {
    NoThrottleAlarm() {
        super("no-throttle-alarm", Severity.NOTE, "No alarm watches the table's throttling", Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        for (TableEvidence table : assessment.tablesWithout(Design.Monitoring::hasThrottleAlarm)) {
            assessment
                    .on(table)
                    .report(
                            1,
                            "No alarm in these files covers the table's throttle metrics. SDKs retry throttled calls, so all that you would notice is delay.",
                            "Add CloudWatch alarms on the Sum of ReadThrottleEvents and WriteThrottleEvents"
                                    + (table.definition().globalIndexes().isEmpty()
                                            ? "."
                                            : ", for the table and for each GSI, whose metrics are separate."));
        }
    }
}
