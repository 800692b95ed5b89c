package dev.hotpart.insight.rule;

import dev.hotpart.insight.evidence.LocalSuppression;
import dev.hotpart.insight.evidence.NameMasks;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The advisor's settings in {@code hotpart.yaml}.
 *
 * @param rules by id; a rule that is absent keeps its defaults
 * @param isStrict whether advisory findings are enforced
 */
public record AdvisorSettings(Map<String, RuleSettings> rules, List<Suppression> suppressions, boolean isStrict) {
    public static final AdvisorSettings DEFAULT = new AdvisorSettings(Map.of(), List.of(), false);

    /** @param severity null for the rule's own */
    public record RuleSettings(boolean isOn, @Nullable Severity severity, Map<String, Double> thresholds) {}

    /** Accepts the findings of a rule. Each of the others, where it is given, narrows that, and may hold {@code *}. */
    public record Suppression(
            String rule,
            @Nullable String table,
            @Nullable String index,
            @Nullable String operation,
            @Nullable String shape,
            String reason) {
        boolean covers(Finding finding) {
            return rule.equals(finding.rule())
                    && (matches(table, finding.table()) || isOneOf(finding.table()))
                    && matches(index, finding.index())
                    && matches(operation, finding.operation())
                    && matches(shape, finding.shape());
        }

        /** The name of one table also covers the family that it is reported in, unless any name would be of that. */
        private boolean isOneOf(String family) {
            return table != null && !family.equals("*") && NameMasks.matches(family, table);
        }

        public static boolean matches(@Nullable String glob, @Nullable String text) {
            return glob == null || (text != null && NameMasks.matches(glob, text));
        }
    }

    public AdvisorSettings strict() {
        return new AdvisorSettings(rules, suppressions, true);
    }

    /** With these too, each of which covers every finding of its rules. */
    public AdvisorSettings suppressing(List<String> local) {
        Stream<Suppression> more = local.stream()
                .map(LocalSuppression::parse)
                .flatMap(each -> each.rules().stream()
                        .map(rule -> new Suppression(rule, null, null, null, null, each.reason())));
        return new AdvisorSettings(
                rules, Stream.concat(suppressions.stream(), more).toList(), isStrict);
    }

    /** New instances of the rules that are on, with these thresholds. */
    public List<Rule> newRules() {
        List<Rule> on =
                Rules.all().stream().filter(rule -> of(rule.id()).isOn()).toList();
        on.forEach(rule -> rule.thresholds()
                .forEach(threshold ->
                        threshold.set(of(rule.id()).thresholds().getOrDefault(threshold.key(), threshold.value()))));
        return on;
    }

    /** The report with these severities and suppressions. It may have come from another instance. */
    public Report applyTo(Report report) {

        List<Finding> kept = new ArrayList<>();
        List<Report.Suppressed> suppressed = new ArrayList<>(report.suppressed());
        for (Finding found : report.findings()) {
            if (of(found.rule()).isOn()) {
                Finding finding = found.withSeverity(severityOf(found)).withStatus(statusOf(found));
                suppressions.stream()
                        .filter(suppression -> suppression.covers(finding))
                        .findFirst()
                        .ifPresentOrElse(
                                suppression -> suppressed.add(new Report.Suppressed(finding, suppression.reason())),
                                () -> kept.add(finding));
            }
        }
        return report.withFindings(kept, suppressed);
    }

    /** A finding that its rule reported below its usual severity can be lowered by the settings, but not raised. */
    private Severity severityOf(Finding finding) {
        Severity usual = Rules.named(finding.rule()).map(Rule::severity).orElse(finding.severity());
        Severity chosen = of(finding.rule()).severity();
        boolean isLesser = !finding.severity().isAtLeast(usual);
        return chosen == null || (isLesser && chosen.isAtLeast(finding.severity())) ? finding.severity() : chosen;
    }

    /** Giving a rule a severity asks for it to be enforced, unless that was a setting for its released findings. */
    private Finding.Status statusOf(Finding finding) {
        boolean isAskedFor = isStrict
                || (of(finding.rule()).severity() != null
                        && Rules.named(finding.rule()).filter(Rule::isAdvisory).isPresent());
        return finding.status() == Finding.Status.ADVISORY && isAskedFor ? Finding.Status.ENFORCED : finding.status();
    }

    private RuleSettings of(String rule) {
        return rules.getOrDefault(rule, new RuleSettings(true, null, Map.of()));
    }
}
