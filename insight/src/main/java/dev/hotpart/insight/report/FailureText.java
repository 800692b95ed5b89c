package dev.hotpart.insight.report;

import static java.util.stream.Collectors.joining;

import dev.hotpart.insight.text.Escapes;
import java.util.List;

/** Internal. What a failed test is told, in every language. */
public final class FailureText {
    private static final int MOST_STRIKES = 20;
    private static final int MOST_CLUES = 5;

    private FailureText() {}

    public static String of(List<Finding> findings) {
        return findings.stream().map(FailureText::describe).collect(joining("\n\n"));
    }

    /** What a test that has failed for its own reasons may want to know. Empty if there is nothing. */
    public static String clues(List<Finding> findings) {
        return findings.isEmpty()
                ? ""
                : "Hotpart also found:\n\n"
                        + of(findings.stream().limit(MOST_CLUES).toList());
    }

    /** The seed, and each hazard that struck. */
    public static String replay(long seed, List<Strike> strikes) {
        String listed = strikes.stream()
                .limit(MOST_STRIKES)
                .map(strike -> "\n  " + Escapes.plain(strike.describe()))
                .collect(joining());
        return "Hotpart ran with seed " + seed + "." + (strikes.isEmpty() ? " No hazard struck." : listed)
                + (strikes.size() > MOST_STRIKES ? "\n  and " + (strikes.size() - MOST_STRIKES) + " more" : "");
    }

    /** The call site is written as a stack frame, which an IDE links. */
    private static String describe(Finding finding) {
        return "%s %s on %s: %s\nFix: %s%s"
                .formatted(
                        finding.severity(),
                        finding.rule(),
                        Escapes.plain(finding.subject()),
                        Escapes.plain(finding.message()),
                        Escapes.plain(finding.fix()),
                        finding.callSite() == null ? "" : "\n\tat " + Escapes.plain(finding.callSite()));
    }
}
