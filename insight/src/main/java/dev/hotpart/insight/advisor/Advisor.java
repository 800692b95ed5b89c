package dev.hotpart.insight.advisor;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Origin;
import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.evidence.Ledger;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Run;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Assessment;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.insight.rule.Rule;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules to one run of an application. It sees only calls, table definitions and sampled items, so it works
 * behind a proxy too. It is safe to call from any thread, and its memory is bounded.
 */
public final class Advisor implements Consumer<Call> {

    private final AdvisorSettings settings;

    private final Ledger ledger;
    private final Consumer<Observation> observer = this::observe;
    private final Rule[] rules;
    private boolean hasFailed;

    public Advisor(AdvisorSettings settings, Model model) {
        this.settings = settings;
        this.ledger = new Ledger(model);
        this.rules = settings.newRules().toArray(Rule[]::new);
    }

    /** Applies the rules to definitions and sample items, with no traffic. */
    public static Report lint(List<Design> designs, AdvisorSettings settings, Model model, Prices prices, long now) {
        Advisor advisor = new Advisor(settings, model);
        designs.forEach(design -> advisor.inspect(advisor.ledger.add(design), design.items(), now));
        return advisor.report(null, prices, Ending.FINISHED, now);
    }

    /**
     * A fault in a rule never fails the call. It is logged, and later reports treat the run as cut short, since the
     * missed call may have finished some work.
     */
    @Override
    public synchronized void accept(Call call) {
        if (call.caller().origin() != Origin.APPLICATION) {
            return;
        }
        try {
            ledger.record(call, observer);
            if (call.accesses().isEmpty()) {
                for (Rule rule : rules) {
                    rule.observeOther(call);
                }
            }
        } catch (RuntimeException e) {
            if (!hasFailed) {
                hasFailed = true;
                ledger.caveats()
                        .add("The advisor failed with " + e
                                + ", so some calls were not judged. This is a bug in Hotpart.");
                System.getLogger(Advisor.class.getName())
                        .log(System.Logger.Level.ERROR, "The advisor failed on " + call.operation(), e);
            }
        }
    }

    /** Records a table's current definition, and a sample of its stored items, which calls may never have touched. */
    public synchronized void inspect(Table definition, List<Item> sample, long now) {
        TableEvidence table = ledger.define(definition);
        if (table != null) {
            inspect(table, sample, now);
        }
    }

    /** The mode, hazards and seed are recorded so that a later run can tell whether this report is a fair baseline. */
    public synchronized Report report(
            String mode, Set<Hazard> hazards, long seed, Prices prices, Ending ending, long now) {
        Run run = new Run(
                mode,
                hazards.stream().sorted().map(Hazard::key).toList(),
                seed,
                ledger.calls(),
                (double) ledger.spanMillis() / 1_000,
                prices.asOf());
        return report(run, prices, hasFailed ? Ending.CUT_SHORT : ending, now);
    }

    private Report report(@Nullable Run run, Prices prices, Ending ending, long now) {
        return settings.applyTo(new Assessment(ledger, prices, ending, now).assessWith(List.of(rules), run));
    }

    private void observe(Observation seen) {
        for (Rule rule : rules) {
            rule.observe(seen);
        }
        Item written = seen.applied() == null ? null : seen.after();
        if (written != null) {
            inspect(new ObservedItem(seen.table(), written, seen.itemId(), seen.time(), seen));
        }
    }

    private void inspect(TableEvidence table, List<Item> items, long now) {
        items.forEach(item -> inspect(ObservedItem.ofStored(table, item, now)));
    }

    private void inspect(ObservedItem observed) {
        for (Rule rule : rules) {
            rule.inspect(observed);
        }
    }
}
