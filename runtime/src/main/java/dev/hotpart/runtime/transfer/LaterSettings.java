package dev.hotpart.runtime.transfer;

import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.definition.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a definition asks for that CreateTable cannot set: TTL and point-in-time recovery. */
record LaterSettings(Endpoint endpoint, Progress progress, TableDefinition table) {
    void apply() {
        if (table.timeToLive() != null) {
            enableTimeToLive(table.timeToLive());
        }
        if (table.recovery() != null) {
            enableRecovery(table.recovery());
        }
    }

    /** Names those that the existing table is known to be without. */
    List<String> lacking() {
        List<String> lacking = new ArrayList<>();
        if (table.timeToLive() != null && !hasTimeToLive(table.timeToLive()).orElse(true)) {
            lacking.add("TTL on " + table.timeToLive());
        }
        if (table.recovery() != null && !hasRecovery().orElse(true)) {
            lacking.add("point-in-time recovery");
        }
        return lacking;
    }

    private void enableTimeToLive(String attribute) {
        try {
            call(
                    "UpdateTimeToLive",
                    request()
                            .put(
                                    "TimeToLiveSpecification",
                                    Output.of("Enabled", true).put("AttributeName", attribute)));
        } catch (Refusal refusal) {
            // DynamoDB refuses a repeat, which is what follows a lost reply.
            if (!refusal.isOfInput() || !hasTimeToLive(attribute).orElse(false)) {
                throw refusal;
            }
        }
    }

    private void enableRecovery(TableDefinition.Recovery recovery) {
        Output specification = Output.of("PointInTimeRecoveryEnabled", true);
        if (recovery.days() != null) {
            specification.put("RecoveryPeriodInDays", recovery.days());
        }
        try {
            call("UpdateContinuousBackups", request().put("PointInTimeRecoverySpecification", specification));
        } catch (Refusal refusal) {
            String note = table.place().say("point-in-time recovery is not turned on: " + refusal.getMessage());
            if (refusal.code().equals(Refusal.GAVE_UP)) {
                progress.unfinished(note);
            } else {
                // Most emulators have no backups, and the table is of use without them.
                progress.note(note);
            }
        }
    }

    private Optional<Boolean> hasTimeToLive(String attribute) {
        return describe("DescribeTimeToLive")
                .map(reply -> text(reply, "TimeToLiveDescription", "TimeToLiveStatus")
                                .startsWith("ENABL")
                        && text(reply, "TimeToLiveDescription", "AttributeName").equals(attribute));
    }

    private Optional<Boolean> hasRecovery() {
        return describe("DescribeContinuousBackups")
                .map(reply -> text(
                                reply,
                                "ContinuousBackupsDescription",
                                "PointInTimeRecoveryDescription",
                                "PointInTimeRecoveryStatus")
                        .equals("ENABLED"));
    }

    /** Empty if the endpoint will not say: an import needs no permission to ask. */
    private Optional<Node> describe(String operation) {
        try {
            return Optional.of(call(operation, request()));
        } catch (Refusal refusal) {
            return Optional.empty();
        }
    }

    private Node call(String operation, Output request) {
        return endpoint.callOn(table.name(), operation, request);
    }

    private Output request() {
        return Output.of("TableName", table.name());
    }

    private static String text(Node reply, String... path) {
        return reply.optional(path).map(Node::text).orElse("");
    }
}
