package dev.hotpart.services;

import static dev.hotpart.services.Watched.text;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.protocol.Response;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.cbor.CBORMapper;

/** Spoils valid requests to the side services in every protocol. None may be taken for a fault of the server. */
class MalformedRequestsTest {
    private static final CBORMapper CBOR = new CBORMapper();
    private static final String METRIC =
            "'Namespace': 'AWS/DynamoDB', 'MetricName': 'ConsumedWriteCapacityUnits', 'Dimensions': [{'Name': 'TableName', 'Value': 'Things'}]";
    private static final String TIMES = "'StartTime': 1772410200, 'EndTime': 1772410800";
    private static final String QUERY =
            "{'Id': 'm', 'ReturnData': true, 'MetricStat': {'Metric': {" + METRIC + "}, 'Period': 60, 'Stat': 'Sum'}}";
    private static final String TARGET =
            "'ServiceNamespace': 'dynamodb', 'ResourceId': 'table/Things', 'ScalableDimension': 'dynamodb:table:WriteCapacityUnits'";

    private static final List<Call> CLOUDWATCH = List.of(
            new Call(
                    "PutMetricAlarm",
                    METRIC
                            + ", 'AlarmName': 'a', 'Statistic': 'Sum', 'Period': 60, 'EvaluationPeriods': 2, 'DatapointsToAlarm': 1, 'Threshold': 1.5, 'ComparisonOperator': 'LessThanThreshold', 'ActionsEnabled': false, 'AlarmActions': ['one'], 'Tags': [{'Key': 'k', 'Value': 'v'}]"),
            new Call("SetAlarmState", "'AlarmName': 'a', 'StateValue': 'OK', 'StateReason': 'why'"),
            new Call("DescribeAlarms", "'AlarmNames': ['a'], 'StateValue': 'OK', 'MaxRecords': 5"),
            new Call("DescribeAlarmsForMetric", METRIC + ", 'Period': 60"),
            new Call("DescribeAlarmHistory", "'AlarmName': 'a', 'StartDate': 1772410200, 'MaxRecords': 5"),
            new Call("DescribeInsightRules", "'MaxResults': 5"),
            new Call("ListMetrics", METRIC),
            new Call("GetMetricStatistics", METRIC + ", " + TIMES + ", 'Period': 60, 'Statistics': ['Sum']"),
            new Call("GetMetricData", TIMES + ", 'MaxDatapoints': 5, 'MetricDataQueries': [" + QUERY + "]"),
            new Call("DeleteAlarms", "'AlarmNames': ['b']"));

    private static final List<Call> AUTO_SCALING = List.of(
            new Call(
                    "RegisterScalableTarget",
                    TARGET
                            + ", 'MinCapacity': 1, 'MaxCapacity': 9, 'SuspendedState': {'DynamicScalingInSuspended': false}, 'Tags': {'k': 'v'}"),
            new Call(
                    "PutScalingPolicy",
                    TARGET
                            + ", 'PolicyName': 'p', 'PolicyType': 'TargetTrackingScaling', 'TargetTrackingScalingPolicyConfiguration': {'TargetValue': 70, 'ScaleOutCooldown': 60, 'PredefinedMetricSpecification': {'PredefinedMetricType': 'DynamoDBWriteCapacityUtilization'}}"),
            new Call(
                    "DescribeScalableTargets",
                    "'ServiceNamespace': 'dynamodb', 'ResourceIds': ['table/Things'], 'MaxResults': 5"),
            new Call("DescribeScalingPolicies", TARGET + ", 'PolicyNames': ['p'], 'MaxResults': 5"),
            new Call("DescribeScalingActivities", TARGET + ", 'MaxResults': 5"));

    private static final List<JsonNode> ODD_VALUES =
            json("[null, '', '\\u0000', 'p1e999', 0, -1, 2147483647, 9223372036854775807, -1e300, 1e300, 0.5, true, [], [null], {}]")
                    .valueStream()
                    .toList();

    private record Call(String operation, String members) {
        JsonNode body() {
            return json("{" + members + "}");
        }
    }

    enum Wire {
        CBOR,
        QUERY,
        JSON,
        SCALING_JSON
    }

    @AutoClose
    private final Watched watched = new Watched(EngineFixture.settings());

    @BeforeEach
    void createTable() {
        watched.create(table().provisioned(5, 5));
        watched.write("a", "1", 1);
    }

    @ParameterizedTest
    @EnumSource
    void aValueOfTheWrongTypeIsRefused(Wire wire) {
        for (Call call : validCalls(wire)) {
            for (JsonPointer place : placesIn(call.body(), JsonPointer.empty())) {
                for (JsonNode wrong : mistyped(call.body().at(place), wire)) {
                    JsonNode body = replaced(call.body(), place, wrong);
                    assertThat(send(wire, call, encode(wire, body)).status())
                            .as("%s", body)
                            .isEqualTo(400);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noOddValueIsAServerError(Wire wire) {
        for (Call call : validCalls(wire)) {
            for (JsonPointer place : placesIn(call.body(), JsonPointer.empty())) {
                for (JsonNode odd : ODD_VALUES) {
                    assertNoServerError(wire, call, encode(wire, replaced(call.body(), place, odd)));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noDamageToTheBytesIsAServerError(Wire wire) {
        Random random = new Random(16);
        for (Call call : validCalls(wire)) {
            byte[] valid = encode(wire, call.body());
            for (int round = 0; round < 150; round++) {
                byte[] body =
                        Arrays.copyOf(valid, random.nextInt(8) == 0 ? 1 + random.nextInt(valid.length) : valid.length);
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    body[random.nextInt(body.length)] = (byte) random.nextInt(256);
                }
                assertNoServerError(wire, call, body);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a161614100", // A byte string
                "a161615b7fffffffffffffff", // One that claims to be enormous
                "a161617a7fffffff", // Text that does
                "a161619a7fffffff", // A list that does
                "a16161d81900", // A reference to no string
                "a16f416c61726d4e616d65507265666978f97e00", // NaN for AlarmNamePrefix
                "a16161c4821b7fffffffffffffff01", // A decimal with a vast exponent
                "a0a0"
            })
    void cborThatNoMemberTakesIsRefused(String hex) {
        assertThat(describeAlarms(Wire.CBOR, HexFormat.of().parseHex(hex)).status())
                .isEqualTo(400);
    }

    @Test
    void stringReferencesCannotMultiplyABody() {
        String longText = "799c40" + "78".repeat(40_000);
        assertRefused(Wire.CBOR, hex("d90100a161619f" + longText + "d81900".repeat(13_000) + "ff"), "8 times as large");
        assertRefused(
                Wire.CBOR, hex("d90100bf" + longText + "00" + "d8190000".repeat(10_000) + "ff"), "8 times as large");
    }

    @Test
    void aBodyHasALimitedSizeAndNumberOfValues() {
        assertThat(describeAlarms(Wire.CBOR, hex("a161619f" + "a0".repeat(24_998) + "ff"))
                        .status())
                .isEqualTo(200);
        assertRefused(Wire.CBOR, hex("a161619f" + "a0".repeat(24_999) + "ff"), "more than 25000 values");
        assertRefused(Wire.QUERY, "&a".repeat(24_999).getBytes(UTF_8), "more than 25000 values");
        for (Wire wire : Wire.values()) {
            assertRefused(wire, new byte[2 * 1_024 * 1_024 + 1], "larger than 2097152 bytes");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CBOR", "QUERY"})
    void fiveHundredQueriesAreWithinTheLimits(Wire wire) {
        List<String> queries = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            queries.add(QUERY.replace("'m'", "'m" + i + "'").replace("Things", "T".repeat(255)));
        }
        Call call = new Call("GetMetricData", TIMES + ", 'MetricDataQueries': " + queries);
        assertThat(send(wire, call, encode(wire, call.body())).status()).isEqualTo(200);
    }

    /** Sends each request once, which shows that it is valid and creates what the next needs. */
    private List<Call> validCalls(Wire wire) {
        List<Call> calls = wire == Wire.SCALING_JSON ? AUTO_SCALING : CLOUDWATCH;
        for (Call call : calls) {
            Response reply = send(wire, call, encode(wire, call.body()));
            assertThat(reply.status()).as(text(reply)).isEqualTo(200);
        }
        return calls;
    }

    private void assertNoServerError(Wire wire, Call call, byte[] body) {
        Response reply = send(wire, call, body);
        assertThat(reply.status())
                .as(() -> call.operation() + " " + HexFormat.of().formatHex(body) + " " + text(reply))
                .isIn(200, 400, 404);
    }

    private void assertRefused(Wire wire, byte[] body, String reason) {
        Response reply = describeAlarms(wire, body);
        assertThat(reply.status()).isEqualTo(400);
        assertThat(text(reply)).contains(reason);
    }

    private Response describeAlarms(Wire wire, byte[] body) {
        return send(wire, new Call("DescribeAlarms", ""), body);
    }

    private Response send(Wire wire, Call call, byte[] body) {
        String operation = call.operation();
        return switch (wire) {
            case CBOR -> watched.send("/service/GraniteServiceVersion20100801/operation/" + operation, Map.of(), body);
            case JSON -> watched.send("/", Map.of("X-Amz-Target", "GraniteServiceVersion20100801." + operation), body);
            case SCALING_JSON ->
                watched.send("/", Map.of("X-Amz-Target", "AnyScaleFrontendService." + operation), body);
            case QUERY -> {
                byte[] start = ("Action=" + operation + "&Version=2010-08-01").getBytes(UTF_8);
                byte[] form = Arrays.copyOf(start, start.length + body.length);
                System.arraycopy(body, 0, form, start.length, body.length);
                yield watched.send("/", Map.of("Content-Type", "application/x-www-form-urlencoded"), form);
            }
        };
    }

    private static byte[] encode(Wire wire, JsonNode body) {
        return switch (wire) {
            case CBOR -> CBOR.writeValueAsBytes(body);
            case JSON, SCALING_JSON -> body.toString().getBytes(UTF_8);
            case QUERY -> form("", body).getBytes(UTF_8);
        };
    }

    private static String form(String path, JsonNode value) {
        StringBuilder fields = new StringBuilder();
        if (value.isObject()) {
            value.forEachEntry(
                    (name, member) -> fields.append(form(path.isEmpty() ? name : path + "." + name, member)));
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                fields.append(form(path + ".member." + (i + 1), value.get(i)));
            }
        } else if (value.isInt() && path.matches(".*(Time|Date)")) {
            fields.append("&" + path + "=" + Instant.ofEpochSecond(value.asInt()));
        } else {
            fields.append("&" + path + "=" + URLEncoder.encode(value.asString(), UTF_8));
        }
        return fields.toString();
    }

    /** A form has no types, so a number is accepted where a string is expected. */
    private static List<JsonNode> mistyped(JsonNode right, Wire wire) {
        return Stream.of("'text'", "7", "['text']", "{'Unknown': 'text'}")
                .map(MalformedRequestsTest::json)
                .filter(other -> other.getNodeType() != right.getNodeType())
                .filter(other -> wire != Wire.QUERY || !(right.isString() && other.isNumber()))
                .toList();
    }

    private static List<JsonPointer> placesIn(JsonNode value, JsonPointer at) {
        List<JsonPointer> places = new ArrayList<>(at.matches() ? List.of() : List.of(at));
        value.forEachEntry((name, member) -> places.addAll(placesIn(member, at.appendProperty(name))));
        if (value.isArray()) {
            places.addAll(placesIn(value.get(0), at.appendIndex(0)));
        }
        return places;
    }

    private static JsonNode replaced(JsonNode body, JsonPointer place, JsonNode value) {
        JsonNode parent = body.at(place.head());
        if (parent instanceof ArrayNode list) {
            list.set(0, value);
        } else {
            ((ObjectNode) parent).set(place.last().getMatchingProperty(), value);
        }
        return body;
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
