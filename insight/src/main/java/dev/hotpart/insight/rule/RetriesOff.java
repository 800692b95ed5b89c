package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;

/** The SDK says that it will make only one attempt. */
final class RetriesOff extends Rule {
    private final Map<TableEvidence, Cases> calls = new LinkedHashMap<>();
    private long lastCall;

    RetriesOff() {
        super("retries-off", Severity.NOTE, "The SDK's retries are turned off", Need.TRAFFIC);
    }

    @Override
    public void observe(Observation seen) {
        if (seen.call().caller().maxAttempts() == 1 && seen.serial() != lastCall) {
            lastCall = seen.serial();
            Cases.in(calls, seen.table()).add("", seen.call().caller().callSite());
        }
    }

    @Override
    void assess(Assessment assessment) {
        calls.forEach((table, cases) -> assessment
                .on(table)
                .report(
                        cases,
                        count(cases.count(), "call")
                                + " allowed a single attempt, so any throttle or passing server error reaches the application.",
                        "Leave the SDK's retries on, unless your own code retries with a growing pause."));
    }
}
