package dev.hotpart.insight.rule;

import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;

/** A template leaves off the one tool that names a hot key in production. */
final class ContributorInsightsOff extends Rule {
    ContributorInsightsOff() {
        super("contributor-insights-off", Severity.NOTE, "Contributor Insights is off", Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        for (TableEvidence table : assessment.tablesWithout(Design.Monitoring::hasContributorInsights)) {
            assessment
                    .on(table)
                    .report(
                            1,
                            "Contributor Insights is off, so if the table throttles, nothing will say which key is to blame.",
                            "Set ContributorInsightsSpecification, or in Terraform add an aws_dynamodb_contributor_insights. Its THROTTLED_KEYS mode records only throttled calls.");
        }
    }
}
