package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The advisor's settings in {@code hotpart.yaml}.
 *
 * @param rules by id; a rule that is absent keeps its defaults
 */
public record AdvisorSettings(Map<String, RuleSettings> rules, List<Suppression> suppressions) {
    public static final AdvisorSettings DEFAULT = new AdvisorSettings(Map.of(), List.of());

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
                    && matches(table, finding.table())
                    && matches(index, finding.index())
                    && matches(operation, finding.operation())
                    && matches(shape, finding.shape());
        }

        /**
         * Each part between stars matches at its earliest place, in an atomic group, so no glob can cause slow
         * backtracking.
         */
        public static boolean matches(@Nullable String glob, @Nullable String text) {
            if (glob == null || text == null) {
                return glob == null;
            }
            List<String> parts =
                    Stream.of(glob.split("\\*", -1)).map(Pattern::quote).toList();
            String between = parts.stream()
                    .skip(1)
                    .limit(Math.max(0, parts.size() - 2))
                    .map(part -> "(?>.*?" + part + ")")
                    .collect(joining());
            return text.matches(
                    "(?s)" + parts.get(0) + (parts.size() == 1 ? "" : between + ".*" + parts.get(parts.size() - 1)));
        }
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
        Map<String, Severity> usual = Rules.all().stream().collect(toMap(Rule::id, Rule::severity));
        List<Finding> kept = new ArrayList<>();
        List<Report.Suppressed> suppressed = new ArrayList<>(report.suppressed());
        for (Finding found : report.findings()) {
            if (of(found.rule()).isOn()) {
                Finding finding =
                        found.withSeverity(severityOf(found, usual.getOrDefault(found.rule(), found.severity())));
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
    private Severity severityOf(Finding finding, Severity usual) {
        Severity chosen = of(finding.rule()).severity();
        boolean isLesser = !finding.severity().isAtLeast(usual);
        return chosen == null || (isLesser && chosen.isAtLeast(finding.severity())) ? finding.severity() : chosen;
    }

    private RuleSettings of(String rule) {
        return rules.getOrDefault(rule, new RuleSettings(true, null, Map.of()));
    }
}
