package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.MILLIS;
import static dev.hotpart.insight.rule.Threshold.Unit.SHARE;
import static dev.hotpart.insight.text.Figures.number;
import static dev.hotpart.insight.text.Figures.percent;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Rates;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.evidence.ResourceLoad;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.text.Figures;
import java.util.EnumMap;
import java.util.Map;

/** The traffic that was seen would be cheaper in the other capacity mode. */
final class CapacityMode extends Rule {
    private static final double HOUR = 3_600_000;
    /** Auto scaling's usual target, which leaves room for bursts. */
    private static final double UTILISATION = 0.7;

    private final Threshold minDuration = threshold("min-duration", MILLIS, 3_600_000);
    private final Threshold minSaving = threshold("min-saving", SHARE, 0.2);

    CapacityMode() {
        super("capacity-mode", Severity.NOTE, "The other capacity mode would be cheaper", Need.TRAFFIC);
    }

    @Override
    public Span span() {
        return Span.EACH_AND_ALL;
    }

    @Override
    void assess(Assessment assessment) {
        assessment.tables().stream()
                .filter(table -> table.spanMillis() > 0 && minDuration.isMetBy(table.spanMillis()))
                .forEach(table -> assess(assessment, table));
    }

    private void assess(Assessment assessment, TableEvidence table) {
        Table definition = table.definition();
        double runsAMonth = Prices.HOURS_A_MONTH * HOUR / (double) table.spanMillis();
        double onDemand = 0;
        double provisioned = 0;
        Map<Direction, Double> capacity = new EnumMap<>(Direction.class);
        for (Keyed payer : definition.payers()) {
            Rates rates = (payer instanceof GlobalIndex index ? index.provisioning() : definition.provisioning())
                    .current()
                    .provisioned();
            for (Direction direction : Direction.values()) {
                ResourceLoad load = table.load(payer, direction);
                double units = definition.isOnDemand()
                        ? Math.max(1, Math.ceil(load.peak() / UTILISATION))
                        : (double) rates.of(direction);
                capacity.merge(direction, units, Double::sum);
                onDemand += assessment.prices().onDemand(direction, definition.tableClass(), load.units() * runsAMonth);
                provisioned += assessment
                        .prices()
                        .provisioned(direction, definition.tableClass(), units * Prices.HOURS_A_MONTH);
            }
        }
        double saving = 1 - (definition.isOnDemand() ? provisioned / onDemand : onDemand / provisioned);
        if (minSaving.isMetBy(saving)) {
            assessment
                    .on(table)
                    .report(
                            table.patterns().stream()
                                    .mapToLong(PatternEvidence::calls)
                                    .sum(),
                            "If these " + Figures.duration((double) table.spanMillis()) + " are typical, a month costs "
                                    + Figures.dollars(onDemand) + " on demand and " + Figures.dollars(provisioned)
                                    + " with " + number(requireNonNull(capacity.get(Direction.READ))) + " read and "
                                    + number(requireNonNull(capacity.get(Direction.WRITE)))
                                    + " write units provisioned over the table and its indexes.",
                            (definition.isOnDemand()
                                            ? "Switch to provisioned capacity with auto scaling"
                                            : "Switch to on-demand, or provision less")
                                    + ", and save " + percent(saving) + ".");
        }
    }
}
