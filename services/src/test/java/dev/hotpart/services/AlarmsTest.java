package dev.hotpart.services;

import static dev.hotpart.services.Watched.DYNAMODB;
import static dev.hotpart.services.Watched.alarmOn;
import static dev.hotpart.services.Watched.assertRefused;
import static dev.hotpart.services.Watched.ofTable;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.store.MemoryStore;
import dev.hotpart.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.AlarmHistoryItem;
import software.amazon.awssdk.services.cloudwatch.model.MetricAlarm;
import software.amazon.awssdk.services.cloudwatch.model.MetricDataQuery;
import software.amazon.awssdk.services.cloudwatch.model.PutMetricAlarmRequest;
import software.amazon.awssdk.services.cloudwatch.model.ResourceNotFoundException;
import software.amazon.awssdk.services.cloudwatch.model.Tag;

class AlarmsTest {
    private static final String WRITES = "ConsumedWriteCapacityUnits";
    private static final String THROTTLES = "WriteThrottleEvents";
    private static final String TOPIC = "arn:aws:sns:us-east-1:123456789012:pager";

    @AutoClose
    private final Watched watched = new Watched(EngineFixture.production());

    private final CloudWatchClient cloudWatch = watched.cloudWatch;

    @BeforeEach
    void createTable() {
        watched.create(table());
    }

    @Test
    void aHotKeyTripsAnAlarmThatShardingClears() {
        cloudWatch.putMetricAlarm(alarmOn("hot", THROTTLES)
                .treatMissingData("notBreaching")
                .alarmActions(TOPIC)
                .build());
        assertThat(watched.state("hot")).isEqualTo("INSUFFICIENT_DATA");
        assertThat(statesOverMinutes("hot", 2, i -> "celebrity")).containsExactly("ALARM", "ALARM");
        assertThat(watched.alarm("hot").stateReason())
                .isEqualTo(
                        "Threshold Crossed: 1 datapoint [5.0 (02/03/26 00:11:00)] was greater than the threshold (0.0).");

        assertThat(statesOverMinutes("hot", 3, i -> "celebrity#" + i)).containsExactly("ALARM", "ALARM", "OK");
        assertThat(history("hot"))
                .containsExactly(
                        "Alarm updated from ALARM to OK",
                        "Hotpart did not send action " + TOPIC,
                        "Alarm updated from INSUFFICIENT_DATA to ALARM",
                        "Alarm \"hot\" created");
    }

    @ParameterizedTest
    @CsvSource({", ALARM", "ignore, ALARM", "missing, INSUFFICIENT_DATA", "notBreaching, OK", "breaching, ALARM"})
    void silenceAfterThrottlingIsTreatedAsAsked(String treatment, String state) {
        cloudWatch.putMetricAlarm(
                alarmOn("hot", THROTTLES).treatMissingData(treatment).build());
        statesOverMinutes("hot", 1, i -> "celebrity");
        watched.minutes(10);
        assertThat(watched.state("hot")).isEqualTo(state);
    }

    @Test
    void takesTwoOutOfThree() {
        cloudWatch.putMetricAlarm(alarmOn("busy", WRITES)
                .threshold(4d)
                .evaluationPeriods(3)
                .datapointsToAlarm(2)
                .build());
        assertThat(IntStream.of(5, 1, 5, 1, 4).mapToObj(units -> {
                    watched.write("a", "" + watched.now(), units);
                    watched.minutes(1);
                    return watched.state("busy");
                }))
                .containsExactly("OK", "OK", "ALARM", "OK", "OK");
    }

    /** The time limit is not a measure of speed: looking at each of these minutes would take hours. */
    @Test
    @Timeout(60)
    void sleepsThroughIdleYearsAndWakesForTraffic() {
        cloudWatch.putMetricAlarm(alarmOn("daily", WRITES).period(86_400).build());
        cloudWatch.putMetricAlarm(alarmOn("weekly", WRITES)
                .period(3_600)
                .evaluationPeriods(168)
                .datapointsToAlarm(1)
                .build());
        for (int round = 0; round < 2; round++) {
            watched.write("a", "1", 1);
            watched.minutes(61);
            assertThat(List.of(watched.state("daily"), watched.state("weekly"))).containsOnly("ALARM");
            watched.instance.advance(ServicesFixture.TEN_YEARS);
            assertThat(List.of(watched.state("daily"), watched.state("weekly"))).containsOnly("OK");
        }
    }

    @Test
    void aStateThatIsSetLastsUntilTheNextEvaluation() {
        cloudWatch.putMetricAlarm(alarmOn("busy", WRITES).build());
        watched.minutes(60);
        cloudWatch.setAlarmState(
                set -> set.alarmName("busy").stateValue("ALARM").stateReason("drill"));
        assertThat(watched.alarm("busy").stateReason()).isEqualTo("drill");
        cloudWatch.putMetricAlarm(alarmOn("busy", WRITES).threshold(9d).build());
        assertThat(watched.state("busy")).isEqualTo("ALARM");
        watched.minutes(1);
        assertThat(watched.state("busy")).isEqualTo("OK");
        assertRefused(
                () -> cloudWatch.setAlarmState(
                        set -> set.alarmName("other").stateValue("OK").stateReason("")),
                "ResourceNotFound",
                "no alarm named other");
    }

    @Test
    void describesAnAlarmInTheFormThatItWasGiven() {
        MetricDataQuery query = MetricDataQuery.builder()
                .id("m1")
                .label("Writes")
                .returnData(true)
                .metricStat(stat -> stat.period(60)
                        .stat("Sum")
                        .metric(metric ->
                                metric.namespace(DYNAMODB).metricName(WRITES).dimensions(ofTable())))
                .build();
        cloudWatch.putMetricAlarm(put -> put.alarmName("listed")
                .metrics(query)
                .evaluationPeriods(1)
                .threshold(0d)
                .comparisonOperator("GreaterThanThreshold"));
        PutMetricAlarmRequest plain = alarmOn("plain", "Errors")
                .namespace("AWS/Lambda")
                .alarmDescription("Not ours")
                .actionsEnabled(false)
                .unit("Count")
                .okActions(TOPIC)
                .alarmActions(List.of())
                .insufficientDataActions(List.of())
                .datapointsToAlarm(1)
                .treatMissingData("breaching")
                .build();
        cloudWatch.putMetricAlarm(plain);
        watched.write("a", "1", 1);
        watched.minutes(1);

        assertThat(watched.alarm("listed").metrics()).containsExactly(query);
        assertThat(watched.alarm("listed").metricName()).isNull();
        assertThat(List.of(watched.state("listed"), watched.state("plain"))).containsOnly("ALARM");
        MetricAlarm described = watched.alarm("plain");
        plain.sdkFields().stream()
                .filter(field -> !field.memberName().equals("Tags"))
                .forEach(field -> assertThat(described.getValueForField(field.memberName(), Object.class))
                        .as(field.memberName())
                        .isEqualTo(plain.getValueForField(field.memberName(), Object.class)));
    }

    @Test
    void listsFiltersAndDeletesPageByPage() {
        Stream.of("a1", "a2", "a3", "b1")
                .forEach(name -> cloudWatch.putMetricAlarm(
                        alarmOn(name, name.equals("b1") ? THROTTLES : WRITES).build()));
        assertThat(cloudWatch
                        .describeAlarmsForMetric(describe -> describe.namespace(DYNAMODB)
                                .metricName(THROTTLES)
                                .dimensions(ofTable()))
                        .metricAlarms())
                .extracting(MetricAlarm::alarmName)
                .containsExactly("b1");
        cloudWatch
                .describeAlarmsPaginator(
                        describe -> describe.alarmNamePrefix("a").maxRecords(1))
                .metricAlarms()
                .forEach(alarm -> cloudWatch.deleteAlarms(delete -> delete.alarmNames(alarm.alarmName(), "unknown")));
        assertThat(cloudWatch.describeAlarms().metricAlarms())
                .extracting(MetricAlarm::alarmName)
                .containsExactly("b1");
        assertThat(cloudWatch
                        .describeAlarms(describe -> describe.stateValue("OK"))
                        .metricAlarms())
                .isEmpty();
        assertThat(history("a2")).containsExactly("Alarm \"a2\" deleted", "Alarm \"a2\" created");
    }

    @Test
    void keepsTagsAndSwitchesActions() {
        cloudWatch.putMetricAlarm(alarmOn("busy", WRITES)
                .alarmActions(TOPIC)
                .tags(tag("team"), tag("stage"))
                .build());
        String arn = watched.alarm("busy").alarmArn();
        cloudWatch.tagResource(request -> request.resourceARN(arn).tags(tag("owner")));
        cloudWatch.untagResource(request -> request.resourceARN(arn).tagKeys("stage"));
        cloudWatch.disableAlarmActions(request -> request.alarmNames("busy"));
        cloudWatch.setAlarmState(
                set -> set.alarmName("busy").stateValue("ALARM").stateReason("drill"));
        assertThat(cloudWatch
                        .listTagsForResource(request -> request.resourceARN(arn))
                        .tags())
                .containsExactly(tag("owner"), tag("team"));
        assertThat(history("busy")).noneMatch(summary -> summary.contains(TOPIC));
        assertThatThrownBy(() -> cloudWatch.listTagsForResource(request -> request.resourceARN(arn + "x")))
                .isInstanceOf(ResourceNotFoundException.class);
    }

    @Test
    void refusesAlarmsThatItCouldNotEvaluate() {
        Map<String, PutMetricAlarmRequest.Builder> refused = Map.of(
                "metric math",
                        PutMetricAlarmRequest.builder()
                                .alarmName("a")
                                .metrics(MetricDataQuery.builder()
                                        .id("e")
                                        .expression("1 + 1")
                                        .build()),
                "ThresholdMetricId", alarmOn("a", WRITES).thresholdMetricId("band"),
                "periods under a minute", alarmOn("a", WRITES).period(10),
                "must be <= 86400", alarmOn("a", WRITES).evaluationPeriods(1_441),
                "DatapointsToAlarm", alarmOn("a", WRITES).datapointsToAlarm(2),
                "TreatMissingData must be one of", alarmOn("a", WRITES).treatMissingData("zero"),
                "Threshold is required", alarmOn("a", WRITES).threshold(null),
                "control characters", alarmOn("a\nb", WRITES));
        refused.forEach((message, alarm) ->
                assertRefused(() -> cloudWatch.putMetricAlarm(alarm.build()), "ValidationError", message));
        assertThat(cloudWatch.describeAlarms().metricAlarms()).isEmpty();
    }

    @Test
    void forgettingTrafficLeavesAlarmsAsNew() {
        cloudWatch.putMetricAlarm(alarmOn("hot", THROTTLES).build());
        statesOverMinutes("hot", 1, i -> "celebrity");
        watched.instance.services.forgetTraffic();
        watched.minutes(1);
        assertThat(watched.state("hot")).isEqualTo("INSUFFICIENT_DATA");
        assertThat(watched.sum(WRITES)).isZero();
    }

    @Test
    void survivesARestartWithItsStateAndGoesOnEvaluating() {
        Store store = new MemoryStore();
        Watched first = new Watched(EngineFixture.settings().store(() -> store));
        first.create(table());
        first.cloudWatch.putMetricAlarm(
                alarmOn("busy", WRITES).alarmActions(TOPIC).datapointsToAlarm(1).build());
        first.cloudWatch.putMetricAlarm(alarmOn("deleted", WRITES).build());
        first.cloudWatch.deleteAlarms(delete -> delete.alarmNames("deleted"));
        first.write("a", "1", 1);
        first.minutes(1);
        try (Watched second = new Watched(EngineFixture.settings().store(() -> store))) {
            assertThat(second.cloudWatch.describeAlarms().metricAlarms()).containsExactly(first.alarm("busy"));
            assertThat(second.state("busy")).isEqualTo("ALARM");
            second.minutes(1);
            assertThat(second.state("busy")).isEqualTo("OK");
        }
    }

    /** Each minute has one burst of 1,500 write units, which is half as much again as a partition takes. */
    private List<String> statesOverMinutes(String alarm, int minutes, IntFunction<String> key) {
        List<String> states = new ArrayList<>();
        for (int minute = 0; minute < minutes; minute++) {
            IntStream.range(0, 15).forEach(i -> watched.write(key.apply(i), "s", 100));
            watched.minutes(1);
            states.add(watched.state(alarm));
        }
        return states;
    }

    private List<String> history(String alarm) {
        return cloudWatch
                .describeAlarmHistoryPaginator(
                        describe -> describe.alarmName(alarm).maxRecords(3))
                .alarmHistoryItems()
                .stream()
                .map(AlarmHistoryItem::historySummary)
                .toList();
    }

    private static Tag tag(String key) {
        return Tag.builder().key(key).value("yes").build();
    }
}
