package dev.hotpart.insight.advisor;

import dev.hotpart.insight.evidence.CallSources;
import dev.hotpart.insight.evidence.TableFamilies;
import dev.hotpart.insight.report.CallSource;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.rule.Rules;
import dev.hotpart.insight.text.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The findings of reports that are over, such as those of sandboxes, with each subject of a rule said once. */
final class KeptFindings {
    private static final int MOST_FINDINGS = 2_000;
    private static final int MOST_CAVEATS = 20;

    /** @param acceptedBecause null unless it is suppressed */
    private record Subject(
            String rule, String subject, @Nullable String acceptedBecause) {}

    /** @param reports how many reports had it */
    private record Sum(Finding first, long count, int reports, List<CallSource> sources) {
        /** As within one report, only the weightiest stays. */
        Sum plus(Sum other) {
            if (first.outranks(other.first) || other.first.outranks(first)) {
                return first.outranks(other.first) ? this : other;
            }
            CallSources both = new CallSources();
            both.addAll(sources);
            both.addAll(other.sources);
            return new Sum(first, count + other.count, reports + other.reports, both.mostFrequent());
        }

        Finding toFinding() {
            return new Finding(
                    first.rule(),
                    first.severity(),
                    first.title(),
                    first.table(),
                    first.index(),
                    first.operation(),
                    first.shape(),
                    count,
                    first.message()
                            + (reports == 1
                                    ? ""
                                    : " The like was seen in " + Figures.count(reports - 1, "more test") + "."),
                    first.fix(),
                    first.keys(),
                    first.location(),
                    first.callSite(),
                    sources,
                    first.status());
        }
    }

    private final Map<Subject, Sum> sums = new LinkedHashMap<>();
    private final Set<String> caveats = new LinkedHashSet<>();

    private final TableFamilies families;

    KeptFindings(TableFamilies families) {
        this.families = families;
    }

    /** A table that has since become one of a family takes the family's name in the copy. */
    KeptFindings copy() {
        KeptFindings copy = new KeptFindings(families);
        sums.forEach((subject, sum) -> copy.add(sum, subject.acceptedBecause()));
        copy.caveats.addAll(caveats);
        return copy;
    }

    void add(Report report) {
        report.findings().forEach(finding -> add(finding, null));
        report.suppressed().forEach(accepted -> add(accepted.finding(), accepted.reason()));
        report.caveats().stream()
                .takeWhile(caveat -> caveats.size() < MOST_CAVEATS)
                .forEach(caveats::add);
    }

    /** The report, with these findings besides its own. */
    Report joinedTo(Report report) {
        if (sums.isEmpty() && caveats.isEmpty()) {
            return report;
        }
        KeptFindings all = copy();
        // Such a rule has already counted the sandboxes' calls in the report's own finding.
        report.findings().stream()
                .filter(finding -> Rules.spansSandboxes(finding.rule()))
                .forEach(finding -> all.sums.computeIfPresent(
                        new Subject(finding.rule(), finding.subject(), null),
                        (subject, sum) -> sum.first().outranks(finding) ? sum : null));
        all.add(report);
        List<Finding> findings = new ArrayList<>();
        List<Report.Suppressed> suppressed = new ArrayList<>();
        all.sums.forEach((subject, sum) -> {
            if (subject.acceptedBecause() == null) {
                findings.add(sum.toFinding());
            } else {
                suppressed.add(new Report.Suppressed(sum.toFinding(), subject.acceptedBecause()));
            }
        });
        return report.withFindings(findings, suppressed)
                .withCaveats(all.caveats.stream()
                        .filter(caveat -> !report.caveats().contains(caveat))
                        .toList());
    }

    private void add(Finding finding, @Nullable String acceptedBecause) {
        add(new Sum(finding, finding.count(), 1, finding.sources()), acceptedBecause);
    }

    /** Errors have room of their own, so that a flood of notes cannot let a run pass. */
    private void add(Sum sum, @Nullable String acceptedBecause) {
        Finding finding = sum.first().withTable(families.nameOf(sum.first().table()));
        Subject subject = new Subject(finding.rule(), finding.subject(), acceptedBecause);
        boolean fails = finding.severity() == Severity.ERROR && acceptedBecause == null;
        if (sums.size() < (fails ? 2 : 1) * MOST_FINDINGS || sums.containsKey(subject)) {
            sums.merge(subject, new Sum(finding, sum.count(), sum.reports(), sum.sources()), Sum::plus);
        } else {
            caveats.add("The tests had too many findings to list them all.");
        }
    }
}
