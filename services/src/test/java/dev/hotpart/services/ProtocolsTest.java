package dev.hotpart.services;

import static dev.hotpart.services.Watched.text;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.protocol.Response;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The Java SDK speaks CBOR in the other tests. These are JSON and Query, and bodies that no SDK would send. */
class ProtocolsTest {
    private static final String ALARM =
            "&AlarmName=a%3Cb+%26+c&Namespace=AWS%2FDynamoDB&MetricName=UserErrors&Statistic=Sum&Period=60"
                    + "&EvaluationPeriods=1&Threshold=1.5&ComparisonOperator=LessThanThreshold&ActionsEnabled=false&OKActions=&AlarmActions.member.1=one&AlarmActions.member.2=two";

    @AutoClose
    private final Watched watched = new Watched(EngineFixture.settings());

    @Test
    void statisticsReadTheSameInJsonAndQuery() {
        watched.create(table());
        watched.write("a", "1", 3);
        assertThat(text(json("GetMetricStatistics", """
            {"Namespace": "AWS/DynamoDB", "MetricName": "ConsumedWriteCapacityUnits", "Dimensions": [{"Name": "TableName", "Value": "Things"}],
             "StartTime": 1772410260.5, "EndTime": 1772410320, "Period": 60, "Statistics": ["Sum"]}""")))
                .isEqualTo(
                        "{\"Label\":\"ConsumedWriteCapacityUnits\",\"Datapoints\":[{\"Timestamp\":1772410260.000,\"Sum\":3.0,\"Unit\":\"Count\"}]}");
        assertThat(
                        text(
                                query(
                                        "GetMetricStatistics",
                                        "&Namespace=AWS%2FDynamoDB&MetricName=ConsumedWriteCapacityUnits&Dimensions.member.1.Name=TableName"
                                                + "&Dimensions.member.1.Value=Things&StartTime=2026-03-02T01%3A11%3A00.5%2B01%3A00&EndTime=2026-03-02T00:12:00&Period=60&Statistics.member.1=Sum")))
                .startsWith(
                        "<GetMetricStatisticsResponse xmlns=\"http://monitoring.amazonaws.com/doc/2010-08-01/\"><GetMetricStatisticsResult>")
                .contains(
                        "<Datapoints><member><Timestamp>2026-03-02T00:11:00Z</Timestamp><Sum>3.0</Sum><Unit>Count</Unit></member></Datapoints>");
    }

    @Test
    void anAlarmPutInQueryKeepsItsTextAsText() {
        assertThat(query("PutMetricAlarm", ALARM + "&AlarmDescription=bell%07").status())
                .isEqualTo(200);
        assertThat(watched.alarm("a<b & c").alarmActions()).containsExactly("one", "two");
        assertThat(watched.alarm("a<b & c").actionsEnabled()).isFalse();
        assertThat(text(query("DescribeAlarms", "")))
                .contains("<AlarmName>a&lt;b &amp; c</AlarmName>", "<Threshold>1.5</Threshold>", ">bell\uFFFD<");
    }

    @Test
    void eachProtocolHasItsOwnFormOfError() {
        Response json = json("SetAlarmState", "{\"AlarmName\": \"x\", \"StateValue\": \"OK\", \"StateReason\": \"\"}");
        assertThat(json.status()).isEqualTo(404);
        assertThat(json.headers()).containsEntry("x-amzn-query-error", "ResourceNotFound;Sender");
        assertThat(text(json)).contains("\"__type\":\"com.amazonaws.cloudwatch#ResourceNotFound\"");
        assertThat(text(query("<PutMetricData>", "")))
                .contains("<Error><Type>Sender</Type><Code>InvalidAction</Code>", "'&lt;PutMetricData&gt;'");
    }

    @Test
    void malformedBodiesAreRefused() {
        byte[] deep = new byte[100_000];
        Arrays.fill(deep, (byte) 0x81);
        assertThat(List.of(
                        json("DescribeAlarms", "{\"MaxRecords\": \"many\"}"),
                        json("DescribeAlarms", "["),
                        json("PutMetricAlarm", "{\"Threshold\": 1e999}"),
                        query("PutMetricAlarm", ALARM.replace("1.5", "NaN")),
                        query("DescribeAlarms", "&MaxRecords=many"),
                        query("DescribeAlarms", "&AlarmNamePrefix=%zz"),
                        query("DescribeAlarmHistory", "&StartDate=yesterday"),
                        query("DescribeAlarmHistory", "&StartDate=%2B999999999-01-01T00:00:00Z"),
                        cbor(new byte[] {(byte) 0xBF, 0x61}),
                        cbor(new byte[] {0x01}),
                        cbor(deep)))
                .allSatisfy(response ->
                        assertThat(response.status()).as(text(response)).isEqualTo(400));
    }

    private Response json(String operation, String body) {
        return watched.send(
                "/", Map.of("X-Amz-Target", "GraniteServiceVersion20100801." + operation), body.getBytes(UTF_8));
    }

    private Response query(String action, String fields) {
        return watched.send(
                "/",
                Map.of("Content-Type", "application/x-www-form-urlencoded; charset=utf-8"),
                ("Action=" + action + "&Version=2010-08-01" + fields).getBytes(UTF_8));
    }

    private Response cbor(byte[] body) {
        return watched.send("/service/GraniteServiceVersion20100801/operation/DescribeAlarms", Map.of(), body);
    }
}
