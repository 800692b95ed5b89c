package dev.hotpart.runtime.lint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.report.Severity;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LinterTest {
    private static final String TEMPLATE = """
            Resources:
              Orders:
                Type: AWS::DynamoDB::Table
                Properties:
                  BillingMode: PAY_PER_REQUEST
                  AttributeDefinitions: [{AttributeName: id, AttributeType: S}, {AttributeName: status, AttributeType: S}]
                  KeySchema: [{AttributeName: id, KeyType: HASH}]
                  TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
                  GlobalSecondaryIndexes:
                    - IndexName: ByStatus
                      KeySchema: [{AttributeName: status, KeyType: HASH}]
                      Projection: {ProjectionType: ALL}
                  DeletionProtectionEnabled: true
                  PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
            """;
    private static final String WATCHED = TEMPLATE.replace("status", "buyer") + """
                  ContributorInsightsSpecification: {Enabled: true}
              Alarm:
                Type: AWS::CloudWatch::Alarm
                Properties:
                  Namespace: AWS/DynamoDB
                  MetricName: WriteThrottleEvents
                  Dimensions: [{Name: TableName, Value: !Ref Orders}]
            """;

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void findingsAreOnTheLineOfTheirTableOrIndex() {
        assertThat(project.with("t.yaml", TEMPLATE).findings())
                .containsExactly(
                        "low-cardinality-key Orders/ByStatus t.yaml:10",
                        "no-throttle-alarm Orders t.yaml:2",
                        "contributor-insights-off Orders t.yaml:2");
        JsonNode place = new JsonMapper()
                .readTree(ReportFormat.SARIF.render(project.lint()))
                .at("/runs/0/results/0/locations/0/physicalLocation");
        assertThat(place.at("/artifactLocation/uri").asString()).endsWith("/t.yaml");
        assertThat(place.at("/region/startLine").asInt()).isEqualTo(10);
    }

    @Test
    void aSoundTemplateHasNoFindings() {
        assertThat(project.with("t.yaml", WATCHED).lint().summary()).isEqualTo("no findings in 1 table");
    }

    @Test
    void aFileThatCannotHoldAlarmsIsNotBlamedForThem() {
        assertThat(project.with("t.json", """
                {"TableName": "Orders", "BillingMode": "PAY_PER_REQUEST", "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
                 "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}]}""").findings()).isEmpty();
    }

    @Test
    void whatDynamoDbRefusesIsAnErrorInItsWords() {
        project.with(
                        "a.yaml",
                        WATCHED.replace(
                                "PAY_PER_REQUEST",
                                "PROVISIONED\n      ProvisionedThroughput: {ReadCapacityUnits: 1, WriteCapacityUnits: 1}"))
                .with("b.yaml", WATCHED.replace("AttributeName: id, KeyType", "AttributeName: Id, KeyType"))
                .with("c.yaml", WATCHED)
                .with("orders.jsonl", "{\"id\": \"a\"}");
        assertThat(project.findings())
                .containsExactly("invalid-definition Orders/ByStatus a.yaml:11", "invalid-definition Orders b.yaml:2");
        Report report = project.lint();
        assertThat(report.summary()).isEqualTo("2 errors, 0 warnings, 0 notes in 3 tables");
        assertThat(report.findings().get(1).message())
                .contains("Some index key attributes are not defined in AttributeDefinitions");
    }

    @Test
    void sampleItemsAreJudgedAndThoseThatCannotBeWrittenAreCounted() {
        project.with("t.yaml", WATCHED).with("orders.jsonl", """
                {"id": "a", "buyer": "2026-03-01", "expires": 1900000000000}
                {"id": "b", "buyer": "2026-03-02"}
                {"buyer": "c"}
                {"id": {"S": "d"}, "buyer": {"N": "1"}}
                """);
        assertThat(project.findings())
                .containsExactly(
                        "invalid-item Orders orders.jsonl:3",
                        "ttl-never-expires Orders t.yaml:2",
                        "time-bucket-key Orders/ByStatus t.yaml:10");
        assertThat(project.lint().findings().get(0).count()).isEqualTo(2);
    }

    @Test
    void samplesShowWhatIndexesCostAndThatANameMisleads() {
        String more = Stream.of("Second", "Third")
                .map(name -> "        - {IndexName: " + name
                        + ", KeySchema: [{AttributeName: id, KeyType: HASH}], Projection: {ProjectionType: ALL}}\n")
                .collect(joining());
        project.with("t.yaml", TEMPLATE.replace("GlobalSecondaryIndexes:\n", "GlobalSecondaryIndexes:\n" + more))
                .with(
                        "orders.csv",
                        IntStream.range(0, 11)
                                .mapToObj(i -> i + ",s" + i + "x")
                                .collect(joining("\n", "id,status\n", "")));
        assertThat(project.lint().findingsAtLeast(Severity.WARNING))
                .filteredOn(finding -> !finding.rule().equals("duplicate-index"))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .startsWith("Putting the 11 sample items costs 11 units in the table and 33 in its indexes");
    }

    @Test
    void onlyTheStartOfALargeFileIsJudged() {
        Report report = project.with("t.yaml", WATCHED)
                .with("orders.csv", "id,text\n" + ("a," + "x".repeat(99_999) + "\n").repeat(170))
                .lint();
        assertThat(report.caveats())
                .anyMatch(caveat -> caveat.endsWith("orders.csv:170: the items from here on were not judged."));
    }

    @Test
    void severitiesAndSuppressionsApply() {
        Report report = project.with("t.yaml", TEMPLATE).configured("""
                rules: {no-throttle-alarm: error, contributor-insights-off: off}
                suppress: [{rule: low-cardinality-key, index: ByStatus, reason: few writes}]
                """).lint();
        assertThat(report.summary()).isEqualTo("1 error, 0 warnings, 0 notes in 1 table (1 suppressed)");
    }
}
