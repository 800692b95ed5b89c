package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.testkit.TableSpec.throughput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.ListTablesResponse;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.Tag;

class TablesTest extends ApiTest {
    @Test
    void aTableIsActiveAtOnceAndAnswersToItsArn() {
        TableDescription created =
                client.createTable(table().provisioned(5, 7).request()).tableDescription();
        assertThat(created.tableStatus()).isEqualTo(TableStatus.ACTIVE);
        client.putItem(put -> put.tableName(created.tableArn()).item(sized("a", "1", 100)));
        assertThat(things.describe())
                .extracting(
                        TableDescription::itemCount,
                        TableDescription::tableSizeBytes,
                        table -> table.provisionedThroughput().writeCapacityUnits())
                .containsExactly(1L, 100L, 7L);
        assertFails(() -> instance.create(table()), "ResourceInUseException", "already exists");
    }

    @Test
    void aTableOfTheSameNameStartsEmpty() {
        instance.create(table().with(table -> table.deletionProtectionEnabled(true)));
        things.put(key("a", "1"));
        assertInvalid(() -> client.deleteTable(delete -> delete.tableName(TABLE)), "protected against deletion");
        client.updateTable(update -> update.tableName(TABLE).deletionProtectionEnabled(false));
        client.deleteTable(delete -> delete.tableName(TABLE));
        assertFails(() -> things.get(key("a", "1")), "ResourceNotFoundException", "not found");
        instance.create(table());
        assertThat(things.all(null)).isEmpty();
    }

    @Test
    void tablesAreListedInPages() {
        List.of("ccc", "aaa", "bbb").forEach(name -> instance.create(table().named(name)));
        assertThat(client.listTablesPaginator(list -> list.limit(2)).stream().map(ListTablesResponse::tableNames))
                .containsExactly(List.of("aaa", "bbb"), List.of("ccc"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyKeyAndRegionSeesTheSameTablesUnlessIsolated(boolean isolated) {
        try (EngineFixture shared = new EngineFixture(EngineFixture.settings().isolate(isolated))) {
            shared.create(table());
            assertThat(shared.client("test", Region.EU_WEST_1).listTables().tableNames())
                    .containsExactly(TABLE);
            assertThat(shared.client("other", Region.EU_WEST_1).listTables().tableNames())
                    .hasSize(isolated ? 0 : 1);
        }
    }

    @Test
    void switchingBillingModeTakesTheIndexesAlong() {
        instance.create(table().provisioned(5, 5).gsi("ByG", "g", "ALL"));
        client.updateTable(update -> update.tableName(TABLE).billingMode(BillingMode.PAY_PER_REQUEST));
        assertThat(things.describe().billingModeSummary().billingMode()).isEqualTo(BillingMode.PAY_PER_REQUEST);
        assertThat(things.describe()
                        .globalSecondaryIndexes()
                        .get(0)
                        .provisionedThroughput()
                        .readCapacityUnits())
                .isZero();
        assertInvalid(
                () -> client.updateTable(update -> update.tableName(TABLE)
                        .billingMode(BillingMode.PROVISIONED)
                        .provisionedThroughput(throughput(1, 1))),
                "must be specified for index: ByG");
    }

    @Test
    void settingsReadBackAsTheyWereSet() {
        instance.create(table().with(table -> table.tableClass("STANDARD_INFREQUENT_ACCESS")
                .sseSpecification(sse -> sse.enabled(true).kmsMasterKeyId("alias/mine"))
                .onDemandThroughput(most -> most.maxWriteRequestUnits(50L))
                .warmThroughput(warm -> warm.writeUnitsPerSecond(9_000L))
                .resourcePolicy("{\"Version\":\"2012-10-17\"}")));
        TableDescription table = things.describe();
        assertThat(table.tableClassSummary().tableClassAsString()).isEqualTo("STANDARD_INFREQUENT_ACCESS");
        assertThat(table.sseDescription().kmsMasterKeyArn()).endsWith(":alias/mine");
        assertThat(table.onDemandThroughput().maxWriteRequestUnits()).isEqualTo(50);
        assertThat(table.warmThroughput().writeUnitsPerSecond()).isEqualTo(9_000);
        assertThat(client.getResourcePolicy(get -> get.resourceArn(table.tableArn()))
                        .policy())
                .isEqualTo("{\"Version\":\"2012-10-17\"}");
        client.updateContinuousBackups(update -> update.tableName(TABLE)
                .pointInTimeRecoverySpecification(
                        recovery -> recovery.pointInTimeRecoveryEnabled(true).recoveryPeriodInDays(7)));
        assertThat(client.describeContinuousBackups(describe -> describe.tableName(TABLE))
                        .continuousBackupsDescription()
                        .pointInTimeRecoveryDescription()
                        .recoveryPeriodInDays())
                .isEqualTo(7);
    }

    @Test
    void tagsAreAddedReplacedAndRemoved() {
        instance.create(table().with(table -> table.tags(tag("a", "1"), tag("b", "1"))));
        String arn = things.describe().tableArn();
        client.tagResource(tag -> tag.resourceArn(arn).tags(tag("b", "2"), tag("c", "3")));
        client.untagResource(untag -> untag.resourceArn(arn).tagKeys("a"));
        assertThat(client.listTagsOfResource(list -> list.resourceArn(arn)).tags())
                .containsExactly(tag("b", "2"), tag("c", "3"));
        assertInvalid(
                () -> client.tagResource(tag -> tag.resourceArn("nonsense").tags(List.of())), "Invalid TableArn");
    }

    @Test
    void contributorInsightsNamesItsRulesByModeAndKey() {
        instance.create(table().gsi("ByG", "g", "ALL"));
        long since = instance.now().toEpochMilli();
        client.updateContributorInsights(update ->
                update.tableName(TABLE).contributorInsightsAction("ENABLE").contributorInsightsMode("THROTTLED_KEYS"));
        client.updateContributorInsights(
                update -> update.tableName(TABLE).indexName("ByG").contributorInsightsAction("ENABLE"));
        assertThat(client.describeContributorInsights(describe -> describe.tableName(TABLE))
                        .contributorInsightsRuleList())
                .containsExactly(
                        "DynamoDBContributorInsights-PKT-Things-" + since,
                        "DynamoDBContributorInsights-SKT-Things-" + since);
        assertThat(client.describeContributorInsights(
                                describe -> describe.tableName(TABLE).indexName("ByG"))
                        .contributorInsightsRuleList())
                .containsExactly(
                        "DynamoDBContributorInsights-PKC-Things-ByG-" + since,
                        "DynamoDBContributorInsights-PKT-Things-ByG-" + since);
        client.updateContributorInsights(update -> update.tableName(TABLE).contributorInsightsAction("DISABLE"));
        assertThat(client.listContributorInsightsPaginator(list -> list.maxResults(1)).stream()
                        .map(page -> page.contributorInsightsSummaries().get(0).contributorInsightsStatusAsString()))
                .containsExactly("DISABLED", "ENABLED");
    }

    @Test
    void endpointDiscoveryStaysHere() {
        assertThat(client.describeEndpoints().endpoints().get(0).address()).isEqualTo("hotpart.invalid");
    }

    private static Tag tag(String key, String value) {
        return Tag.builder().key(key).value(value).build();
    }
}
