package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An operation that DynamoDB has and Hotpart lacks. A proxy forwards it, and so needs to know whether it only reads.
 */
record Refused(String name, String feature, Traits traits) implements Operation {
    private static final String GLOBAL_TABLES = "global tables";
    private static final String KINESIS = "Kinesis destinations";
    private static final String BACKUPS = "backups and restores";
    private static final String S3 = "S3 import and export";

    static @Nullable Refused named(String name) {
        return switch (name) {
            case "DescribeGlobalTable",
                    "ListGlobalTables",
                    "DescribeGlobalTableSettings",
                    "DescribeTableReplicaAutoScaling" -> reading(name, GLOBAL_TABLES);
            case "CreateGlobalTable",
                    "UpdateGlobalTable",
                    "UpdateGlobalTableSettings",
                    "UpdateTableReplicaAutoScaling" -> changing(name, GLOBAL_TABLES);
            case "DescribeKinesisStreamingDestination" -> reading(name, KINESIS);
            case "EnableKinesisStreamingDestination",
                    "DisableKinesisStreamingDestination",
                    "UpdateKinesisStreamingDestination" -> changing(name, KINESIS);
            case "DescribeBackup", "ListBackups" -> reading(name, BACKUPS);
            case "CreateBackup", "DeleteBackup", "RestoreTableFromBackup", "RestoreTableToPointInTime" ->
                changing(name, BACKUPS);
            case "DescribeExport", "ListExports", "DescribeImport", "ListImports" -> reading(name, S3);
            case "ExportTableToPointInTime", "ImportTable" -> changing(name, S3);
            case "SearchVectors" -> reading(name, "vector search");
            default -> null;
        };
    }

    @Override
    public Shape input() {
        return structure(name + "Input");
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        throw ApiException.unsupported(feature + " (" + name + ")");
    }

    private static Refused reading(String name, String feature) {
        return new Refused(name, feature, Traits.READS_DEFINITIONS);
    }

    private static Refused changing(String name, String feature) {
        return new Refused(name, feature, Traits.CHANGES_DEFINITIONS);
    }
}
