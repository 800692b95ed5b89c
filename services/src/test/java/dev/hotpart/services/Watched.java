package dev.hotpart.services;

import static dev.hotpart.testkit.TableSpec.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EngineSettings;
import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.testkit.TableSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.ComparisonOperator;
import software.amazon.awssdk.services.cloudwatch.model.Datapoint;
import software.amazon.awssdk.services.cloudwatch.model.Dimension;
import software.amazon.awssdk.services.cloudwatch.model.GetMetricStatisticsRequest;
import software.amazon.awssdk.services.cloudwatch.model.MetricAlarm;
import software.amazon.awssdk.services.cloudwatch.model.PutMetricAlarmRequest;
import software.amazon.awssdk.services.cloudwatch.model.Statistic;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** An instance with a CloudWatch client, which speaks CBOR. */
final class Watched implements AutoCloseable {
    static final String DYNAMODB = "AWS/DynamoDB";

    final ServicesFixture instance;
    final DynamoDbClient dynamoDb;
    final CloudWatchClient cloudWatch;

    Watched(EngineSettings settings) {
        this.instance = new ServicesFixture(settings);
        this.dynamoDb = instance.client();
        this.cloudWatch = instance.wire(CloudWatchClient.builder(), "test");
    }

    /** Names and values in turn, after the usual table's. */
    static List<Dimension> ofTable(String... more) {
        List<Dimension> dimensions = new ArrayList<>(
                List.of(Dimension.builder().name("TableName").value(TABLE).build()));
        for (int i = 0; i < more.length; i += 2) {
            dimensions.add(Dimension.builder().name(more[i]).value(more[i + 1]).build());
        }
        return dimensions;
    }

    /** Goes off when the usual table's metric is above zero for a minute. */
    static PutMetricAlarmRequest.Builder alarmOn(String name, String metric) {
        return PutMetricAlarmRequest.builder()
                .alarmName(name)
                .namespace(DYNAMODB)
                .metricName(metric)
                .dimensions(ofTable())
                .statistic(Statistic.SUM)
                .period(60)
                .evaluationPeriods(1)
                .threshold(0d)
                .comparisonOperator(ComparisonOperator.GREATER_THAN_THRESHOLD);
    }

    /** The sums of the first hour. */
    static GetMetricStatisticsRequest.Builder statistics(String metric) {
        return GetMetricStatisticsRequest.builder()
                .namespace(DYNAMODB)
                .metricName(metric)
                .dimensions(ofTable())
                .startTime(EngineFixture.START)
                .endTime(EngineFixture.START.plusSeconds(3_600))
                .period(60)
                .statistics(Statistic.SUM);
    }

    static void assertRefused(ThrowingCallable call, String code, String messagePart) {
        assertThatThrownBy(call).isInstanceOfSatisfying(AwsServiceException.class, failure -> {
            assertThat(failure.awsErrorDetails().errorCode())
                    .as(failure.getMessage())
                    .isEqualTo(code);
            assertThat(failure.awsErrorDetails().errorMessage()).contains(messagePart);
        });
    }

    /** Leaves the clock at the start of the next minute. */
    void create(TableSpec table) {
        instance.create(table);
        instance.advance(Duration.ofSeconds(60 - now().getEpochSecond() % 60));
    }

    Instant now() {
        return instance.now();
    }

    void minutes(long count) {
        instance.advance(Duration.ofMinutes(count));
    }

    /** Returns whether it got through. */
    boolean write(String pk, String sk, int units) {
        String item = "{\"pk\":{\"S\":\"%s\"},\"sk\":{\"S\":\"%s\"},\"pad\":{\"S\":\"%s\"}}"
                .formatted(pk, sk, "x".repeat(units * 1_024 - 100));
        EngineFixture.Raw reply = instance.raw("PutItem", "{\"TableName\":\"" + TABLE + "\",\"Item\":" + item + "}");
        assertThat(reply.body()).matches("\\{}|.*ThrottlingReasons.*|.*throttlingReasons.*");
        return reply.status() == 200;
    }

    /** The first day's, oldest first. */
    List<Datapoint> datapoints(String metric, List<Dimension> dimensions, int period) {
        return cloudWatch
                .getMetricStatistics(request -> request.namespace(DYNAMODB)
                        .metricName(metric)
                        .dimensions(dimensions)
                        .startTime(EngineFixture.START)
                        .endTime(EngineFixture.START.plus(Duration.ofDays(1)))
                        .period(period)
                        .statistics(Statistic.knownValues()))
                .datapoints();
    }

    double sum(String metric, String... dimensions) {
        return datapoints(metric, ofTable(dimensions), 60).stream()
                .mapToDouble(Datapoint::sum)
                .sum();
    }

    MetricAlarm alarm(String name) {
        return cloudWatch
                .describeAlarms(request -> request.alarmNames(name))
                .metricAlarms()
                .get(0);
    }

    String state(String alarm) {
        return alarm(alarm).stateValueAsString();
    }

    /** A request as it is on the wire, with a signature added. */
    Response send(String path, Map<String, String> headers, byte[] body) {
        return instance.handle(new RawRequest(path, headers, body));
    }

    static String text(Response response) {
        return new String(response.body().array(), UTF_8);
    }

    @Override
    public void close() {
        instance.close();
    }
}
