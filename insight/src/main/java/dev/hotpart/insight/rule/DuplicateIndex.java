package dev.hotpart.insight.rule;

import dev.hotpart.core.table.Index;
import dev.hotpart.core.table.IndexProjection;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.List;

/** An index can answer nothing that the table or another index cannot. */
final class DuplicateIndex extends Rule {
    DuplicateIndex() {
        super("duplicate-index", Severity.WARNING, "An index repeats another, or its table", Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        assessment.forEachDesign((table, design) -> {
            List<Keyed> earlier = new ArrayList<>(List.of(design.table()));
            for (Index index : design.table().indexes()) {
                earlier.stream()
                        .filter(other -> other.key().equals(index.key())
                                && projectionOf(other).equals(projectionOf(index)))
                        .findFirst()
                        .ifPresent(
                                other -> assessment
                                        .on(table, index.name())
                                        .report(
                                                1,
                                                "The index has the same keys and attributes as "
                                                        + (other instanceof Index ? other.name() : "its table")
                                                        + ", so each write, and the storage, is paid for twice.",
                                                "Drop it, and read the other. If it is there to keep a job's reads off the other's capacity, suppress this rule."));
                earlier.add(index);
            }
        });
    }

    /** A narrower copy is cheaper to read, so only an equal one is a duplicate. */
    private static IndexProjection projectionOf(Keyed keyed) {
        return keyed instanceof Index index
                ? new IndexProjection(
                        index.projection().type(),
                        index.projection().nonKeyAttributes().stream().sorted().toList())
                : new IndexProjection(IndexProjection.Type.ALL, List.of());
    }
}
