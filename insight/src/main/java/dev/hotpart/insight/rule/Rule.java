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
 * One practice: its thresholds, the evidence that it gathers, and its wording. An instance serves one run, under the
 * advisor's lock. What it keeps must be bounded, and must not hold on to items.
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

    /**
     * Hears of each item or page that a call reads or writes. It runs on every call, so it must cost next to nothing.
     */
    public void observe(Observation seen) {}

    /** Hears of each call that reached no item: one that was refused, or was about a table as a whole. */
    public void observeOther(Call call) {}

    /** Hears of each item that is written, and of samples of those that were stored or designed. */
    public void inspect(ObservedItem observed) {}

    /** States its findings. It may be asked again, so it leaves its evidence as it is. */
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
