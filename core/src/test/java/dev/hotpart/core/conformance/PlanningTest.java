package dev.hotpart.core.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.protocol.Callers;
import dev.hotpart.core.protocol.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The proxy plans calls that another server carries out, so planning must do nothing. */
class PlanningTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        GetItem | READ | {TableName:'Plain',Key:{id:{S:'a'}}}
        PutItem | WRITE | {TableName:'Plain',Item:{id:{S:'b'}}}
        UpdateItem | WRITE | {TableName:'Plain',Key:{id:{S:'a'}},UpdateExpression:'SET k = id'}
        DeleteItem | WRITE | {TableName:'Plain',Key:{id:{S:'a'}}}
        Query | READ | {TableName:'Plain',KeyConditionExpression:'id = :a',ExpressionAttributeValues:{':a':{S:'a'}}}
        Scan | READ | {TableName:'Plain'}
        BatchGetItem | READ READ | {RequestItems:{Plain:{Keys:[{id:{S:'a'}},{id:{S:'b'}}]}}}
        BatchWriteItem | WRITE WRITE | {RequestItems:{Plain:[{DeleteRequest:{Key:{id:{S:'a'}}}},{PutRequest:{Item:{id:{S:'b'}}}}]}}
        TransactGetItems | READ | {TransactItems:[{Get:{TableName:'Plain',Key:{id:{S:'a'}}}}]}
        TransactWriteItems | WRITE | {TransactItems:[{Delete:{TableName:'Plain',Key:{id:{S:'a'}}}}],ClientRequestToken:'t'}
        ExecuteStatement | READ | {Statement:'SELECT * FROM Plain'}
        ExecuteStatement | WRITE | {Statement:"DELETE FROM Plain WHERE id = 'a'"}
        BatchExecuteStatement | WRITE | {Statements:[{Statement:"INSERT INTO Plain VALUE {'id': 'b'}"}]}
        ExecuteTransaction | WRITE | {TransactStatements:[{Statement:"DELETE FROM Plain WHERE id = 'a'"}],ClientRequestToken:'t'}
        """)
    void intentsAreToldAndNothingIsDone(String operation, String directions, String loose) {
        try (EngineFixture instance = new EngineFixture()) {
            new CaseRunner(instance::raw).run(CaseFile.read("common.txt"));
            instance.raw("PutItem", json("{TableName:'Plain',Item:{id:{S:'a'}}}"));
            List<Call> calls = new ArrayList<>();
            instance.addListener(calls::add);
            Request request = new RawRequest(
                    "/",
                    Map.of("X-Amz-Target", "DynamoDB_20120810." + operation),
                    json(loose).getBytes(UTF_8));
            List<String> lookedUp = new ArrayList<>();

            List<? extends Intent> intents = instance.dynamoDb()
                    .intentsOf(
                            Callers.of(request), instance.dynamoDb().targetOf(request), request.body(), lookedUp::add);

            assertThat(intents).map(intent -> intent.direction().name()).containsExactly(directions.split(" "));
            assertThat(lookedUp).containsOnly("Plain");
            assertThat(calls).isEmpty();
            assertThat(items(instance)).isEqualTo("{Count:1,Items:[{id:{S:'a'}}],ScannedCount:1}");
            // Had planning used the token, this other request would be refused.
            String other = "{TransactItems:[{Delete:{TableName:'Plain',Key:{id:{S:'z'}}}}],ClientRequestToken:'t'}";
            assertThat(Outcomes.of(instance.raw("TransactWriteItems", json(other))))
                    .isEqualTo("{}");
        }
    }

    private static String items(EngineFixture instance) {
        return Outcomes.of(instance.raw("Scan", json("{TableName:'Plain'}")));
    }

    private static String json(String loose) {
        return LooseJson.strict(LooseJson.read(loose));
    }
}
