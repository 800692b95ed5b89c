package dev.hotpart.runtime.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An import into a DynamoDB that answers some calls as AWS may, and no emulator does. */
class AwsRepliesTest implements WallClock, Progress {
    private static final String TEMPLATE = """
            Resources:
              Things:
                Type: AWS::DynamoDB::Table
                Properties:
                  BillingMode: PAY_PER_REQUEST
                  AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
                  KeySchema: [{AttributeName: id, KeyType: HASH}]
                  TimeToLiveSpecification: {Enabled: true, AttributeName: expires}
                  PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 7}
            """;

    private static final String STATE = """
            {"terraform_version": "1.9.0", "version": 4, "resources": [{"mode": "managed", "type": "aws_dynamodb_table", "name": "things",
              "instances": [{"attributes": {"name": "Things", "billing_mode": "PAY_PER_REQUEST", "hash_key": "id",
                "attribute": [{"name": "id", "type": "S"}], "ttl": [{"enabled": true, "attribute_name": "expires"}],
                "point_in_time_recovery": [{"enabled": true, "recovery_period_in_days": 7}]}}]}]}""";

    /** @param calls picks the calls of the operation that fail, counted from 1 */
    private record Fault(String code, IntPredicate calls) {}

    @TempDir
    Path folder;

    private final Map<String, Fault> faults = new HashMap<>();
    private final Map<String, Integer> calls = new HashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> unfinished = new ArrayList<>();
    private Scratch aws;

    @BeforeEach
    void start() {
        aws = new Scratch(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "DescribeTable, ResourceNotFoundException",
        "UpdateTimeToLive, ResourceNotFoundException",
        "UpdateTimeToLive, ResourceInUseException",
        "UpdateTimeToLive, LimitExceededException",
        "UpdateContinuousBackups, ContinuousBackupsUnavailableException",
        "UpdateContinuousBackups, TableNotFoundException",
        "BatchWriteItem, ResourceNotFoundException",
        "BatchWriteItem, ReplicatedWriteConflictException"
    })
    void aRefusalThatPassesIsWaitedOut(String operation, String code) {
        faults.put(operation, new Fault(code, call -> call % 4 != 0));
        importThings(TEMPLATE);
        assertComplete();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CreateTable", "UpdateTimeToLive", "UpdateContinuousBackups", "BatchWriteItem"})
    void aLostReplyChangesNothing(String operation) {
        faults.put(operation, new Fault(Endpoint.UNAVAILABLE, call -> call == 1));
        importThings(TEMPLATE);
        assertComplete();
        assertThat(calls).containsEntry(operation, 2);
    }

    @Test
    void terraformsRecoveryPeriodIsKeptToo() {
        importThings(STATE);
        assertComplete();
    }

    @Test
    void aRefusalOfTtlThatIsNoRepeatStands() {
        faults.put("UpdateTimeToLive", new Fault("ValidationException", call -> true));
        assertThatThrownBy(() -> importThings(TEMPLATE)).hasMessageContaining("DynamoDB refuses the table");
    }

    @Test
    void backupsThatNeverComeLeaveTheTableUnfinishedButFilled() {
        faults.put("UpdateContinuousBackups", new Fault("ContinuousBackupsUnavailableException", call -> true));
        importThings(TEMPLATE);
        assertThat(unfinished).singleElement().asString().contains("recovery is not turned on: Gave up");
        assertThat(aws.things()).hasSize(1);
    }

    @Test
    void anEndpointWithoutBackupsGetsANote() {
        faults.put("UpdateContinuousBackups", new Fault("UnknownOperationException", call -> true));
        importThings(TEMPLATE);
        assertThat(notes).singleElement().asString().contains("recovery is not turned on");
        assertThat(unfinished).isEmpty();
    }

    @Test
    void aSecondRunNamesWhatTheFirstLeftOff() {
        faults.put("UpdateTimeToLive", new Fault("AccessDeniedException", call -> true));
        assertThatThrownBy(() -> importThings(TEMPLATE)).isInstanceOf(Refusal.class);
        importThings(TEMPLATE);
        faults.put("DescribeTimeToLive", new Fault("AccessDeniedException", call -> true));
        importThings(TEMPLATE);
        assertThat(notes).hasSize(2);
        assertThat(notes.get(0)).endsWith("left as it is, without TTL on expires, point-in-time recovery.");
        assertThat(notes.get(1)).endsWith("left as it is, without point-in-time recovery.");
    }

    private void importThings(String definition) {
        new Importer(new Endpoint(this::answer, this), this)
                .run(Scratch.contents(aws.file("table", definition), aws.file("Things.json", "{\"id\": \"a\"}")));
    }

    /** A call whose reply is lost has been carried out. One that is refused has not. */
    private byte[] answer(String operation, byte[] json) {
        int call = calls.merge(operation, 1, Integer::sum);
        Fault fault = faults.get(operation);
        boolean fails = fault != null && fault.calls().test(call);
        try {
            byte[] reply = !fails || fault.code().equals(Endpoint.UNAVAILABLE)
                    ? aws.dynamoDb.setUp("", operation, json)
                    : null;
            if (fails) {
                throw new Refusal(fault.code(), "Not now.");
            }
            return reply;
        } catch (ApiException refusal) {
            throw new Refusal(refusal.type().code(), refusal.text());
        }
    }

    private void assertComplete() {
        Node timeToLive = describe("DescribeTimeToLive").get("TimeToLiveDescription");
        Node recovery = describe("DescribeContinuousBackups")
                .find("ContinuousBackupsDescription", "PointInTimeRecoveryDescription");
        assertThat(timeToLive.get("AttributeName").text()).isEqualTo("expires");
        assertThat(recovery.get("RecoveryPeriodInDays").count()).isEqualTo(7);
        assertThat(aws.things()).hasSize(1);
        assertThat(notes).isEmpty();
        assertThat(unfinished).isEmpty();
    }

    private Node describe(String operation) {
        return aws.endpoint.call(operation, Output.of("TableName", "Things"));
    }

    @Override
    public long nanos() {
        return 0;
    }

    @Override
    public void sleep(long nanos) {}

    @Override
    public void note(String note) {
        notes.add(note);
    }

    @Override
    public void unfinished(String note) {
        unfinished.add(note);
    }
}
