package dev.hotpart.insight.rule;

import static dev.hotpart.insight.rule.Threshold.Unit.COUNT;
import static dev.hotpart.insight.rule.Threshold.Unit.SHARE;
import static dev.hotpart.insight.text.Figures.count;
import static dev.hotpart.insight.text.Figures.number;
import static dev.hotpart.insight.text.Figures.percent;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.call.Browse;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.expression.Projection;
import dev.hotpart.core.index.IndexEntry;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Index;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** An index copies whole items for readers that take a few attributes. */
final class OverProjection extends Rule {
    private static final int SAMPLES = 16;
    private static final int MOST_ATTRIBUTES_OF_A_SAMPLE = 100;

    /**
     * One write to the index.
     *
     * @param sizes of the item's attributes, with their names
     * @param rows two if the entry moved
     */
    private record SampledWrite(Map<String, Integer> sizes, Set<String> changed, int rows, double units) {
        int sizeOf(Set<String> attributes) {
            return attributes.stream()
                    .mapToInt(name -> sizes.getOrDefault(name, 0))
                    .sum();
        }

        double unitsWithOnly(Set<String> attributes) {
            return Collections.disjoint(changed, attributes) ? 0 : rows * Units.write(sizeOf(attributes));
        }
    }

    private static final class IndexUse {
        private final Set<String> read = new TreeSet<>();
        private final List<SampledWrite> samples = new ArrayList<>();
        private long writes;
        private long lastCall;
        private boolean isReadWhole;
    }

    private final Threshold minReads = threshold("min-reads", COUNT, 5);
    private final Threshold maxAttributes = threshold("max-attributes", COUNT, 10);
    private final Threshold minSaving = threshold("min-saving", SHARE, 0.1);
    private final Map<KeyedPart, IndexUse> uses = new LinkedHashMap<>();

    OverProjection() {
        super("over-projection", Severity.WARNING, "An index projects more than its readers use", Need.TRAFFIC);
    }

    @Override
    public Span span() {
        return Span.WHOLE_RUN;
    }

    @Override
    public void observe(Observation seen) {
        if (seen.intent() instanceof Browse browse
                && browse.source() instanceof Index index
                && index.projection().isAll()) {
            read(useOf(seen, index), browse, seen.serial());
        } else if (seen.sampled() && seen.after() != null) {
            seen.intent().table().indexes().stream()
                    .filter(index -> index.projection().isAll())
                    .forEach(index -> sample(seen, index, requireNonNull(seen.after())));
        }
    }

    @Override
    void assess(Assessment assessment) {
        uses.forEach((part, use) -> {
            Index index = part.table().definition().index(requireNonNull(part.index()));
            if (index != null && !use.isReadWhole && !use.read.isEmpty() && !use.samples.isEmpty()) {
                assess(assessment, part.table(), index, use);
            }
        });
    }

    private void assess(Assessment assessment, TableEvidence table, Index index, IndexUse use) {
        Set<String> keys = IndexEntry.keyNames(table.definition(), index);
        List<String> included =
                use.read.stream().filter(name -> !keys.contains(name)).toList();
        Set<String> kept = Stream.concat(keys.stream(), included.stream()).collect(toSet());
        double size = share(
                use,
                sample -> sample.sizeOf(kept),
                sample -> sample.sizeOf(sample.sizes().keySet()));
        double written = table.units(index.name(), Direction.WRITE);
        double writesSaved = written * (1 - share(use, sample -> sample.unitsWithOnly(kept), SampledWrite::units));
        double read = table.units(index.name(), Direction.READ);
        double readsSaved = Math.max(
                0,
                read
                        - table.patterns().stream()
                                .filter(pattern ->
                                        index.name().equals(pattern.key().index()) && pattern.calls() > 0)
                                .mapToDouble(pattern ->
                                        (double) pattern.calls() * pattern.unitsIfReading(size, pattern.calls()))
                                .sum());
        long reads = table.accesses(index.name(), Direction.READ);
        if (minReads.isMetBy(reads)
                && writesSaved + readsSaved > 0
                && minSaving.isMetBy((writesSaved + readsSaved) / (written + read))) {
            assessment
                    .on(table, index.name())
                    .calledFrom(table.sources(index.name(), Direction.READ))
                    .advisoryIf(table.members() > 1)
                    .report(
                            reads,
                            "The index projects ALL, but its " + count(reads, "read") + " used only "
                                    + Names.quoted(use.read) + ". With the keys, that is " + percent(size)
                                    + " of each entry.",
                            "Replace it with an index that projects "
                                    + (included.isEmpty() ? "KEYS_ONLY" : "INCLUDE " + Names.quoted(included))
                                    + ". That saves about " + number(writesSaved) + " of its "
                                    + count(written, "write unit") + " and " + number(readsSaved) + " of its "
                                    + count(read, "read unit") + ".");
        }
    }

    private void read(IndexUse use, Browse browse, long call) {
        // Each branch of a SELECT reads the same attributes.
        if (use.lastCall == call) {
            return;
        }
        use.lastCall = call;
        Projection projection = browse.projection();
        if (projection != null && !use.isReadWhole) {
            Stream.concat(
                            projection.paths().stream(),
                            browse.filter() == null
                                    ? Stream.empty()
                                    : browse.filter().paths())
                    .forEach(path -> use.read.add(path.attribute()));
        }
        use.isReadWhole |= projection == null || use.read.size() > maxAttributes.value();
    }

    /** Reservoir sampling, so that updates late in a run count as much as the load at its start. */
    private void sample(Observation seen, Index index, Item after) {
        IndexUse use = useOf(seen, index);
        List<Charge> charges = seen.access().charges().stream()
                .filter(charge -> charge.part().space() == index.space())
                .toList();
        if (use.isReadWhole || charges.isEmpty() || after.attributes().size() > MOST_ATTRIBUTES_OF_A_SAMPLE) {
            return;
        }
        long slot = use.writes++ < SAMPLES ? use.samples.size() : Math.floorMod(Ids.mix(0, use.writes), use.writes);
        if (slot < SAMPLES) {
            Item before = requireNonNullElse(seen.before(), Item.EMPTY);
            Set<String> changed = Stream.of(before, after)
                    .flatMap(item -> item.attributes().keySet().stream())
                    .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                    .limit(MOST_ATTRIBUTES_OF_A_SAMPLE)
                    .collect(toSet());
            SampledWrite sample = new SampledWrite(
                    Attributes.sizes(after),
                    changed,
                    charges.size(),
                    charges.stream().mapToDouble(Charge::units).sum());
            if (slot == use.samples.size()) {
                use.samples.add(sample);
            } else {
                use.samples.set((int) slot, sample);
            }
        }
    }

    private IndexUse useOf(Observation seen, Index index) {
        return uses.computeIfAbsent(new KeyedPart(seen.table(), index.name()), first -> new IndexUse());
    }

    private static double share(
            IndexUse use, ToDoubleFunction<SampledWrite> part, ToDoubleFunction<SampledWrite> whole) {
        return Math.min(
                1,
                use.samples.stream().mapToDouble(part).sum()
                        / use.samples.stream().mapToDouble(whole).sum());
    }
}
