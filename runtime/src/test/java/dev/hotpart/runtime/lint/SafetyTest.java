package dev.hotpart.runtime.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.insight.report.FailOn;
import dev.hotpart.insight.report.Finding;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a template leaves to go wrong in operation. */
class SafetyTest {
    private static final String RISKY = """
            Resources:
              Ledger:
                Type: AWS::DynamoDB::Table
                Properties:
                  ProvisionedThroughput: {ReadCapacityUnits: 50, WriteCapacityUnits: 50}
                  AttributeDefinitions: [{AttributeName: pk, AttributeType: S}, {AttributeName: sk, AttributeType: S}, {AttributeName: g, AttributeType: S}]
                  KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
                  LocalSecondaryIndexes:
                    - {IndexName: Local, KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: g, KeyType: RANGE}], Projection: {ProjectionType: ALL}}
                  GlobalSecondaryIndexes:
                    - {IndexName: One, KeySchema: [{AttributeName: g, KeyType: HASH}], Projection: {ProjectionType: ALL}, ProvisionedThroughput: {ReadCapacityUnits: 1, WriteCapacityUnits: 5}}
                    - {IndexName: Two, KeySchema: [{AttributeName: g, KeyType: HASH}], Projection: {ProjectionType: ALL}, ProvisionedThroughput: {ReadCapacityUnits: 1, WriteCapacityUnits: 50}}
            """;

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void eachRiskIsOnItsLineAndFailsOnlyAStrictRun() {
        assertThat(project.with("t.yaml", RISKY).findings())
                .startsWith(
                        "gsi-under-provisioned Ledger/One t.yaml:11",
                        "duplicate-index Ledger/Two t.yaml:12",
                        "no-auto-scaling Ledger t.yaml:2",
                        "unprotected-data Ledger t.yaml:2",
                        "lsi-size-cap Ledger/Local t.yaml:9");
        assertThat(FailOn.WARNING.failuresIn(project.lint())).isEmpty();
        assertThat(FailOn.WARNING.failuresIn(project.configured("strict: true").lint()))
                .hasSize(4);
        assertThat(FailOn.ERROR.failuresIn(
                        project.configured("rules: {duplicate-index: error}").lint()))
                .extracting(Finding::rule)
                .containsExactly("duplicate-index");
    }

    @Test
    void autoScalingCountsForWhatItNames() {
        project.with("t.yaml", RISKY + target("Table", "") + target("Index", "/index/One"));
        assertThat(messagesOf("gsi-under-provisioned")).isEmpty();
        assertThat(messagesOf("no-auto-scaling")).singleElement().asString().contains("no auto scaling for Two.");
    }

    @Test
    void oneSafeguardLeavesANoteAndBothLeaveNothing() {
        project.with("t.yaml", RISKY.replace("    Properties:", "    DeletionPolicy: Retain\n    Properties:"));
        assertThat(messagesOf("unprotected-data"))
                .singleElement()
                .asString()
                .startsWith("note The table has no backups");
        project.with("backups.yaml", "Resources: {Nightly: {Type: 'AWS::Backup::BackupSelection'}}");
        assertThat(messagesOf("unprotected-data")).isEmpty();
    }

    @Test
    void terraformsSafeguardsCountToo() {
        project.with("plan.json", """
                {"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {"root_module": {"resources": [
                  {"address": "aws_dynamodb_table.t", "mode": "managed", "type": "aws_dynamodb_table", "name": "t",
                   "values": {"name": "Ledger", "hash_key": "pk", "attribute": [{"name": "pk", "type": "S"}],
                              "read_capacity": 5, "write_capacity": 5, "deletion_protection_enabled": true,
                              "point_in_time_recovery": [{"enabled": true}]}},
                  {"address": "aws_appautoscaling_target.t", "mode": "managed", "type": "aws_appautoscaling_target", "name": "t",
                   "values": {"service_namespace": "dynamodb"}}]}}}""");
        assertThat(project.lint().findings())
                .extracting(Finding::rule)
                .containsExactly("no-throttle-alarm", "contributor-insights-off");
    }

    private List<String> messagesOf(String rule) {
        return project.lint().findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .map(finding -> finding.severity() + " " + finding.message())
                .toList();
    }

    private static String target(String id, String suffix) {
        return "  " + id
                + ": {Type: 'AWS::ApplicationAutoScaling::ScalableTarget', Properties: {ResourceId: !Sub 'table/${Ledger}"
                + suffix + "'}}\n";
    }
}
