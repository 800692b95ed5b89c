package dev.hotpart.services;

import static dev.hotpart.services.Watched.assertRefused;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.contributor.Contributors;
import dev.hotpart.insight.sketch.TopKeys;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.cloudwatch.model.GetInsightRuleReportRequest;
import software.amazon.awssdk.services.cloudwatch.model.GetInsightRuleReportResponse;
import software.amazon.awssdk.services.cloudwatch.model.InsightRule;
import software.amazon.awssdk.services.cloudwatch.model.InsightRuleContributor;
import software.amazon.awssdk.services.cloudwatch.model.InsightRuleContributorDatapoint;
import software.amazon.awssdk.services.cloudwatch.model.InsightRuleMetricDatapoint;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class InsightRulesTest {
    @AutoClose
    private final Watched watched = new Watched(EngineFixture.production());

    private final DynamoDbClient client = watched.dynamoDb;

    @BeforeEach
    void createTable() {
        watched.create(table().gsi("BySort", "sk", "KEYS_ONLY"));
    }

    @Test
    void namesTheHotKeyFirstAmongThousands() {
        enable(null, "ACCESSED_AND_THROTTLED_KEYS");
        for (int i = 0; i < 2_000; i++) {
            watched.write("user" + i, "s" + i, 1);
            watched.instance.advance(Duration.ofMillis(10));
        }
        watched.instance.advance(Duration.ofSeconds(1));
        IntStream.range(0, 15).forEach(i -> watched.write("celebrity", "post", 100));

        GetInsightRuleReportResponse accessed = report("PKC");
        assertThat(accessed.contributors())
                .hasSize(10)
                .first()
                .extracting(InsightRuleContributor::keys, InsightRuleContributor::approximateAggregateValue)
                .containsExactly(List.of("celebrity"), 3_000d);
        assertThat(accessed.aggregateValue()).isEqualTo(9_000);
        assertThat(ranking("PKT")).containsExactly("[celebrity] 5.0");
        assertThat(ranking("SKT")).containsExactly("[celebrity, post] 5.0");
        assertThat(report("SKT").keyLabels()).containsExactly("PartitionKey", "SortKey");
    }

    @Test
    void weighsWritesThreefoldAndCountsQueriesByPartitionOnly() {
        watched.write("before", "it was on", 9);
        enable(null, "ACCESSED_AND_THROTTLED_KEYS");
        watched.write("a", "1", 2);
        client.getItem(get -> get.tableName(TABLE).key(key("a", "2")).consistentRead(true));
        client.query(query ->
                query.tableName(TABLE).keyConditionExpression("pk = :a").expressionAttributeValues(item(":a", "a")));
        client.scan(scan -> scan.tableName(TABLE));
        client.executeStatement(select -> select.statement("SELECT * FROM " + TABLE + " WHERE pk = 'a'"));
        assertThat(ranking("PKC")).containsExactly("[a] 7.5");
        assertThat(ranking("SKC")).containsExactly("[a, 1] 6.0", "[a, 2] 1.0");
    }

    @Test
    void aGsiHasRulesOfItsOwnKeys() {
        enable("BySort", "ACCESSED_AND_THROTTLED_KEYS");
        Stream.of("a", "b").forEach(pk -> watched.write(pk, "shared", 5));
        assertThat(ruleNames()).hasSize(2).allMatch(name -> name.contains("-Things-BySort-"));
        assertThat(ranking("PKC")).containsExactly("[shared] 6.0");
    }

    @Test
    void givesEachPeriodItsFigures() {
        enable(null, "ACCESSED_AND_THROTTLED_KEYS");
        for (int minute = 0; minute < 3; minute++) {
            watched.write("steady", "s" + minute, 2);
            watched.write("spike" + minute, "s", minute == 2 ? 3 : 1);
            watched.minutes(1);
        }
        GetInsightRuleReportResponse report = watched.cloudWatch.getInsightRuleReport(request("PKC")
                .startTime(watched.now().minusSeconds(180))
                .period(120)
                .metrics("MaxContributorValue", "Maximum")
                .build());
        assertThat(report.contributors().get(0).datapoints())
                .extracting(InsightRuleContributorDatapoint::approximateValue)
                .containsExactly(12d, 6d);
        assertThat(report.metricDatapoints())
                .extracting(InsightRuleMetricDatapoint::maxContributorValue, InsightRuleMetricDatapoint::maximum)
                .containsExactly(tuple(12d, 6d), tuple(9d, 9d));
        assertThat(watched.cloudWatch
                        .getInsightRuleReport(request("PKC").orderBy("Maximum").build())
                        .contributors()
                        .get(0)
                        .keys())
                .containsExactly("spike2");
    }

    @Test
    void throttledKeysModeHasOnlyThrottleRulesWhichGoWhenItIsTurnedOff() {
        enable(null, "THROTTLED_KEYS");
        IntStream.range(0, 11).forEach(i -> watched.write("hot", "s", 100));
        assertThat(ruleNames())
                .containsExactlyInAnyOrderElementsOf(
                        client.describeContributorInsights(describe -> describe.tableName(TABLE))
                                .contributorInsightsRuleList())
                .hasSize(2)
                .allMatch(name -> name.contains("KT-"));
        assertThat(ranking("PKT")).containsExactly("[hot] 1.0");
        GetInsightRuleReportRequest.Builder request = request("PKT");
        assertRefused(
                () -> watched.cloudWatch.getInsightRuleReport(
                        request.copy().maxContributorCount(26).build()),
                "InvalidParameterValue",
                "at most 25");

        client.updateContributorInsights(update -> update.tableName(TABLE).contributorInsightsAction("DISABLE"));
        assertRefused(
                () -> watched.cloudWatch.getInsightRuleReport(request.build()),
                "ResourceNotFoundException",
                "no rule named");
    }

    @Test
    void partitionKeysAreRankedWithoutAnyRule() {
        IntStream.range(0, 11).forEach(i -> watched.write("hot", "s", 100));
        Table table = watched.instance.engine().catalog().tables("").get(TABLE);
        Contributors contributors = watched.instance.services.monitor().contributors();
        assertThat(Stream.of(Contributors.Measure.values())
                        .map(measure -> contributors.top(table, measure, 0, Long.MAX_VALUE).stream()
                                .map(TopKeys.Entry::weight)
                                .toList()))
                .containsExactly(List.of(), List.of(1_000d), List.of(1d));
    }

    private void enable(String index, String mode) {
        client.updateContributorInsights(update -> update.tableName(TABLE)
                .indexName(index)
                .contributorInsightsAction("ENABLE")
                .contributorInsightsMode(mode));
    }

    private List<String> ruleNames() {
        return watched.cloudWatch.describeInsightRules(all -> {}).insightRules().stream()
                .map(InsightRule::name)
                .toList();
    }

    private GetInsightRuleReportRequest.Builder request(String kind) {
        return GetInsightRuleReportRequest.builder()
                .ruleName(ruleNames().stream()
                        .filter(name -> name.contains(kind))
                        .findAny()
                        .orElseThrow())
                .startTime(EngineFixture.START)
                .endTime(EngineFixture.START.plusSeconds(3_600))
                .period(60);
    }

    private GetInsightRuleReportResponse report(String kind) {
        return watched.cloudWatch.getInsightRuleReport(request(kind).build());
    }

    private List<String> ranking(String kind) {
        return report(kind).contributors().stream()
                .map(each -> each.keys() + " " + each.approximateAggregateValue())
                .toList();
    }
}
