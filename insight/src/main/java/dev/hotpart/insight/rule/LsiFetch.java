package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.expression.DocumentPath;
import dev.hotpart.core.index.IndexEntry;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.Index;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.Observation;
import dev.hotpart.insight.evidence.PatternEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A read of an LSI asks for attributes that it does not project, so DynamoDB fetches each item from the table. */
final class LsiFetch extends Rule {
    private final Map<PatternEvidence, Cases> reads = new LinkedHashMap<>();

    LsiFetch() {
        super("lsi-fetch", Severity.WARNING, "A read of an LSI fetches each item from the table", Need.TRAFFIC);
    }

    @Override
    public void observe(Observation seen) {
        if (seen.intent() instanceof Browse browse
                && browse.fetches()
                && browse.source() instanceof Index index
                && seen.access().evidence() instanceof Access.PageCounts page
                && page.itemsRead() > 0) {
            Cases cases = Cases.in(reads, seen.pattern()).add(seen);
            if (cases.count() == 1) {
                cases.describedAs(unprojected(browse, index));
            }
        }
    }

    @Override
    void assess(Assessment assessment) {
        reads.forEach(
                (pattern, cases) -> assessment
                        .on(pattern)
                        .report(
                                cases,
                                count(cases.count(), "call") + " needed " + cases.detail()
                                        + ", which the index does not project. Each item is then read from the table too, and rounded up alone: "
                                        + count(pattern.items(), "item") + " cost "
                                        + count(pattern.units(Direction.READ), "read unit") + ".",
                                "Ask only for what the index projects. An LSI's projection cannot be changed, so to read more, add a GSI or use a new table."));
    }

    private static String unprojected(Browse browse, Index index) {
        if (browse.projection() == null) {
            return "every attribute";
        }
        return Names.quoted(Stream.concat(
                        browse.projection().paths().stream(),
                        browse.filter() == null
                                ? Stream.empty()
                                : browse.filter().paths())
                .map(DocumentPath::attribute)
                .filter(attribute -> !IndexEntry.isProjected(browse.table(), index, attribute))
                .distinct()
                .toList());
    }
}
