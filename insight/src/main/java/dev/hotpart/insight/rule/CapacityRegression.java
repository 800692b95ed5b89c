package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.NUMBER;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;

import dev.hotpart.insight.report.AccessPattern;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.report.ShapeNotation;
import dev.hotpart.insight.text.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Internal. An access pattern costs more than it did in an earlier report. It needs no evidence but the two reports.
 */
public final class CapacityRegression extends Rule {
    private static final double ROUNDING = 0.005;

    private final Threshold increase = threshold("increase", NUMBER, 0.2);
    private final Threshold minUnits = threshold("min-units", NUMBER, 0.5);
    private final Threshold callsFactor = threshold("calls-factor", NUMBER, 2);
    private final Threshold minCalls = threshold("min-calls", COUNT, 10);

    CapacityRegression() {
        super(
                "capacity-regression",
                Severity.WARNING,
                "An access pattern costs more than in the baseline",
                Need.BASELINE);
    }

    /** The report, with how it differs from the baseline and a finding for each regression. */
    public static Report compare(Report report, Report baseline, AdvisorSettings settings) {
        Baseline before = new Baseline(baseline, report);
        List<CapacityRegression> rules = settings.newRules().stream()
                .filter(CapacityRegression.class::isInstance)
                .map(CapacityRegression.class::cast)
                .toList();
        List<Finding> findings = new ArrayList<>();
        List<Report.Change> changes = new ArrayList<>();
        for (AccessPattern now : report.patterns()) {
            AccessPattern was = before.take(now);
            // The first release compared only tables of one name.
            boolean isNewMatch = was != null
                    && (!was.table().equals(now.table()) || now.table().contains("*"));
            rules.forEach(rule -> rule.assess(was, now)
                    .map(finding -> isNewMatch ? finding.withStatus(Finding.Status.ADVISORY) : finding)
                    .ifPresent(findings::add));
            if (was == null
                    || was.calls() != now.calls()
                    || Math.abs(was.unitsPerCall() - now.unitsPerCall()) > ROUNDING) {
                changes.add(new Report.Change(
                        now.label(),
                        was == null ? 0 : was.calls(),
                        now.calls(),
                        was == null ? 0 : was.unitsPerCall(),
                        now.unitsPerCall()));
            }
        }
        before.rest()
                .forEach(gone -> changes.add(new Report.Change(gone.label(), gone.calls(), 0, gone.unitsPerCall(), 0)));
        changes.sort(
                Comparator.comparingDouble(change -> -Math.abs((double) change.callsNow() * change.unitsPerCallNow()
                        - (double) change.callsBefore() * change.unitsPerCallBefore())));
        findings.addAll(report.findings());
        return settings.applyTo(
                report.withFindings(findings, report.suppressed()).withChanges(changes));
    }

    @Override
    void assess(Assessment assessment) {}

    private Optional<Finding> assess(@Nullable AccessPattern was, AccessPattern now) {
        String unit = now.writeUnits() > 0 ? "write unit" : "read unit";
        if (was == null) {
            return isFilteredScan(now)
                    ? finding(
                            now,
                            "This filtered Scan is new. It ran " + count(now.calls(), "time") + ", for "
                                    + count(now.unitsPerCall(), unit) + " a call, and its cost grows with the table.",
                            "Answer it with a Query on a key or an index.")
                    : Optional.empty();
        }
        double more = now.unitsPerCall() - was.unitsPerCall();
        if (minUnits.isMetBy(more) && more > increase.value() * was.unitsPerCall()) {
            return finding(
                    now,
                    "Each call costs " + count(more, "more " + unit) + ": " + number(now.unitsPerCall()) + ", up from "
                            + number(was.unitsPerCall()) + ". That adds "
                            + Figures.dollars(now.dollarsPerMillionCalls() * more / now.unitsPerCall())
                            + " per million calls.",
                    "The largest rise is in " + largestRise(was, now)
                            + ". If it is meant, save this run as the new baseline.");
        }
        if (minCalls.isMetBy(now.calls()) && callsFactor.isMetBy((double) now.calls() / (double) was.calls())) {
            return finding(
                    now,
                    "It was called " + count(now.calls(), "time") + ", up from " + number(was.calls()) + ".",
                    "Look for a call that has moved into a loop. If new tests explain it, save this run as the new baseline.");
        }
        return Optional.empty();
    }

    private Optional<Finding> finding(AccessPattern now, String message, String fix) {
        return Optional.of(new Finding(
                id(),
                severity(),
                title(),
                now.table(),
                now.index(),
                now.operation(),
                now.shape(),
                now.calls(),
                message,
                fix,
                List.of(),
                null,
                now.callSite(),
                now.sources(),
                Finding.Status.ENFORCED));
    }

    private static boolean isFilteredScan(AccessPattern pattern) {
        return ShapeNotation.isFilteredScan(pattern.shape()) && pattern.writeUnits() == 0;
    }

    private static String largestRise(AccessPattern was, AccessPattern now) {
        String index = now.parts().stream()
                .max(Comparator.comparingDouble(
                        part -> unitsPerCall(now, part.index()) - unitsPerCall(was, part.index())))
                .map(AccessPattern.Part::index)
                .orElse(null);
        return index == null
                ? "the table: look for larger items, more of them, or stronger consistency"
                : "the index " + index + (unitsPerCall(was, index) == 0 ? ", which it did not use before" : "");
    }

    private static double unitsPerCall(AccessPattern pattern, @Nullable String index) {
        return pattern.parts().stream()
                        .filter(part -> Objects.equals(part.index(), index))
                        .mapToDouble(part -> part.readUnits() + part.writeUnits())
                        .sum()
                / (double) Math.max(1, pattern.calls());
    }
}
