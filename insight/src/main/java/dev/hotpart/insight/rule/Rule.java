package dev.hotpart.insight.rule;

import dev.hotpart.core.call.Call;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * One check of the advisor's: the evidence that it needs, its thresholds, what it gathers, and its wording. An instance
 * serves one run, under the advisor's lock. What it keeps must be bounded, and must not hold on to items.
 */
public abstract class Rule {
    private final String id;
    private final Severity severity;
    private final String title;
    private final List<Need> needs;
    private final List<Threshold> thresholds = new ArrayList<>();

    /**
     * @param severity the worst that its findings have
     * @param needs without any one of these it is skipped
     */
    Rule(String id, Severity severity, String title, Need... needs) {
        this.id = id;
        this.severity = severity;
        this.title = title;
        this.needs = List.of(needs);
    }

    public final String id() {
        return id;
    }

    public final Severity severity() {
        return severity;
    }

    public final String title() {
        return title;
    }

    public final List<Threshold> thresholds() {
        return Collections.unmodifiableList(thresholds);
    }

    public Span span() {
        return Span.ONE_SANDBOX;
    }

    /**
     * Called for each item or page that a call reads or writes. It runs on every call, so it must cost next to nothing.
     */
    public void observe(Observation seen) {}

    /** Called for each call that reached no item: one that was refused, or was about a table as a whole. */
    public void observeOther(Call call) {}

    /** Called for each item that is written, and for samples of those in the store or in a design. */
    public void inspect(ObservedItem observed) {}

    /** Reports its findings. It is called once for each report, so it must not change what it has gathered. */
    abstract void assess(Assessment assessment);

    /** Whether it may have had something to report. A run that was interrupted gets a caveat only if so. */
    boolean hasCandidates() {
        return true;
    }

    /** A caveat for the report, if it has dropped evidence to keep within its memory. */
    Optional<String> overflowCaveat() {
        return Optional.empty();
    }

    final List<Need> needs() {
        return needs;
    }

    final Threshold threshold(String key, Threshold.Unit unit, double usual) {
        Threshold threshold = new Threshold(key, unit, usual);
        thresholds.add(threshold);
        return threshold;
    }
}
