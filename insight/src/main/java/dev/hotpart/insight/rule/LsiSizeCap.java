package dev.hotpart.insight.rule;

import dev.hotpart.core.table.LocalIndex;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.report.Severity;

/** A table with an LSI can keep at most 10 GB under one partition key, and its LSIs cannot be removed. */
final class LsiSizeCap extends Rule {
    LsiSizeCap() {
        super("lsi-size-cap", Severity.NOTE, "An LSI caps each partition key at 10 GB", Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        assessment.forEachDesign(
                (table, design) -> design.table().indexes().stream()
                        .filter(LocalIndex.class::isInstance)
                        .findFirst()
                        .ifPresent(
                                index -> assessment
                                        .on(table, index.name())
                                        .report(
                                                1,
                                                "With an LSI, all that shares a value of "
                                                        + Names.partitionKey(design.table())
                                                        + " stays in one partition, and writes fail once that is 10 GB. An LSI cannot be removed later.",
                                                "If one key's items can grow without bound, use a GSI instead. Keep the LSI only if you need its strongly consistent reads.")));
    }
}
