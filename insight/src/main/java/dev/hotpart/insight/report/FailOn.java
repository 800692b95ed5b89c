package dev.hotpart.insight.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal. The least severe finding that fails a test or a run. */
public enum FailOn {
    ERROR,
    WARNING,
    NEVER;

    public boolean isFailedBy(Finding finding) {
        return finding.status() == Finding.Status.ENFORCED && isReachedBy(finding);
    }

    /** Whether it is severe enough, whatever its status. */
    public boolean isReachedBy(Finding finding) {
        return this != NEVER && finding.severity().isAtLeast(this == ERROR ? Severity.ERROR : Severity.WARNING);
    }

    public List<Finding> failuresIn(Report report) {
        return report.findings().stream().filter(this::isFailedBy).toList();
    }

    /** A test's report as its run is to see it: what would fail the run and did not fail the test is suppressed. */
    public Report acceptInPlaceOf(FailOn ofRun, Report report) {
        Map<Boolean, List<Finding>> byAccepted = report.findings().stream()
                .collect(Collectors.partitioningBy(finding -> ofRun.isFailedBy(finding) && !isFailedBy(finding)));
        String reason = "Its test has failOn set to " + name().toLowerCase(Locale.ROOT) + ".";
        return report.withFindings(
                byAccepted.getOrDefault(false, List.of()),
                Stream.concat(
                                report.suppressed().stream(),
                                byAccepted.getOrDefault(true, List.of()).stream()
                                        .map(finding -> new Report.Suppressed(finding, reason)))
                        .toList());
    }
}
