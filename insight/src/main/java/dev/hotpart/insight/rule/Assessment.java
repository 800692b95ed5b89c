package dev.hotpart.insight.rule;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.table.Direction;
import dev.hotpart.insight.evidence.CallSources;
import dev.hotpart.insight.evidence.Design;
import dev.hotpart.insight.evidence.Ledger;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.plan.ReadPlan;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Location;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Run;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.text.Figures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The making of one report. Rules read the tables, patterns and prices from it, and report their findings to it. */
public final class Assessment {
    private record Subject(
            String rule, String subject, @Nullable Location location) {}

    private final Ledger ledger;
    private final Prices prices;
    private final Ending ending;
    private final long now;
    private final Map<Subject, Finding> findings = new LinkedHashMap<>();
    private final Set<String> caveats;
    private @Nullable Rule currentRule;

    public Assessment(Ledger ledger, Prices prices, Ending ending, long now) {
        this.ledger = ledger;
        this.prices = prices;
        this.ending = ending;
        this.now = now;
        this.caveats = new LinkedHashSet<>(ledger.caveats());
    }

    /**
     * Asks each rule whose needs are met for its findings. A rule that a proxy or an interruption keeps from running
     * gets a caveat. One that is for another kind of report, such as a rule on traffic in lint, gets none.
     *
     * @param run null if there was no traffic
     */
    public Report assessWith(List<Rule> rules, @Nullable Run run) {
        Set<Need> available = available(run);
        List<String> skippedByProxy = new ArrayList<>();
        for (Rule rule : rules) {
            List<Need> unmet = rule.needs().stream()
                    .filter(need -> !available.contains(need))
                    .toList();
            if (unmet.isEmpty()) {
                currentRule = rule;
                rule.assess(this);
            } else if (unmet.contains(Need.OLD_ITEMS)) {
                skippedByProxy.add(rule.id());
            } else if (unmet.contains(Need.UNINTERRUPTED_RUN) && rule.hasCandidates()) {
                caveats.add(
                        "Unprocessed items and unread pages were not judged, since the run may have stopped early.");
            }
            rule.overflowCaveat().ifPresent(caveats::add);
        }
        if (!skippedByProxy.isEmpty()) {
            caveats.add("Not judged, since a proxy does not see the item that a write replaces: "
                    + String.join(", ", skippedByProxy) + ".");
        }
        return Report.of(
                        run,
                        List.copyOf(findings.values()),
                        patterns().stream()
                                .map(pattern -> pattern.summary(prices))
                                .toList(),
                        tables().stream().map(TableEvidence::summary).toList())
                .withCaveats(List.copyOf(caveats));
    }

    private Set<Need> available(@Nullable Run run) {
        Set<Need> available = EnumSet.of(run == null ? Need.DEFINITION_FILES : Need.TRAFFIC);
        if (!ledger.lacksOldItems()) {
            available.add(Need.OLD_ITEMS);
        }
        if (ending != Ending.CUT_SHORT) {
            available.add(Need.UNINTERRUPTED_RUN);
        }
        return available;
    }

    /** The tables of templates that lack some monitoring. No other kind of file says what monitoring there is. */
    List<TableEvidence> tablesWithout(Predicate<Design.Monitoring> hasIt) {
        return tables().stream()
                .filter(table -> table.design() != null
                        && table.design().monitoring() != null
                        && !hasIt.test(table.design().monitoring()))
                .toList();
    }

    List<TableEvidence> tables() {
        return ledger.tables();
    }

    List<PatternEvidence> patterns() {
        return ledger.patterns();
    }

    Prices prices() {
        return prices;
    }

    /** Whether work that has been unfinished since this time counts as abandoned. */
    boolean isAbandoned(long since, Threshold grace) {
        return ending == Ending.FINISHED || (ending == Ending.RUNNING && grace.isMetBy(now - since));
    }

    /** Such as {@code 412 read units become 2, saving $51.25 per million calls}. */
    String saving(TableEvidence table, Direction direction, double units, double fewer, String occasions) {
        return Figures.count(units, Names.of(direction) + " unit")
                + (Figures.number(units).equals("1") ? " becomes " : " become ") + Figures.number(fewer) + ", saving "
                + perMillion(table, direction, units - fewer, occasions);
    }

    /** Such as {@code $0.63 per million writes}, on demand. */
    String perMillion(TableEvidence table, Direction direction, double unitsEach, String occasions) {
        return Figures.dollars(prices.onDemand(direction, table.definition().tableClass(), 1e6 * unitsEach))
                + " per million " + occasions;
    }

    FindingDraft on(TableEvidence table) {
        return on(table, null);
    }

    FindingDraft on(TableEvidence table, @Nullable String index) {
        return new FindingDraft(table, index, null);
    }

    FindingDraft on(PatternEvidence pattern) {
        return new FindingDraft(pattern.table(), pattern.key().index(), pattern.key()).calledFrom(pattern.sources());
    }

    FindingDraft onDeclared(TableEvidence table, ReadPlan plan) {
        String index = Names.indexOf(plan.source());
        FindingDraft draft = new FindingDraft(
                table,
                index,
                new PatternEvidence.Key(
                        plan.read().toString(),
                        table.name(),
                        index,
                        plan.requirement().name()));
        draft.location = plan.requirement().location();
        return draft;
    }

    /**
     * A finding whose subject is known. A rule keeps one finding for a subject: the most severe, and of those the
     * first.
     */
    final class FindingDraft {
        private final Rule rule = requireNonNull(currentRule);
        private final TableEvidence table;
        private final @Nullable String index;
        private final PatternEvidence.@Nullable Key pattern;
        private Severity severity = rule.severity();
        private List<String> keys = List.of();
        private @Nullable Location location;
        private CallSources sources = new CallSources();

        private FindingDraft(TableEvidence table, @Nullable String index, PatternEvidence.@Nullable Key pattern) {
            this.table = table;
            this.index = index;
            this.pattern = pattern;
            this.location = table.design() == null ? null : table.design().locationOf(index);
        }

        FindingDraft as(Severity lesser) {
            severity = lesser;
            return this;
        }

        FindingDraft withKeys(Collection<String> examples) {
            keys = List.copyOf(examples);
            return this;
        }

        FindingDraft calledFrom(CallSources others) {
            sources = others.isEmpty() ? sources : others;
            return this;
        }

        void report(Cases cases, String message, String fix) {
            withKeys(cases.keys()).calledFrom(cases.sources()).report(cases.count(), message, fix);
        }

        void report(long count, String message, String fix) {
            Finding finding = new Finding(
                    rule.id(),
                    severity,
                    rule.title(),
                    table.name(),
                    index,
                    pattern == null ? null : pattern.operation(),
                    pattern == null ? null : pattern.shape(),
                    count,
                    message,
                    fix,
                    keys,
                    location,
                    sources.callSite(),
                    sources.mostFrequent());
            findings.merge(
                    new Subject(rule.id(), finding.subject(), location),
                    finding,
                    (first, second) -> first.severity().isAtLeast(second.severity()) ? first : second);
        }
    }
}
