package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.BatchStatementRequest;
import software.amazon.awssdk.services.dynamodb.model.ExecuteStatementRequest;
import software.amazon.awssdk.services.dynamodb.model.ExecuteStatementResponse;
import software.amazon.awssdk.services.dynamodb.model.ParameterizedStatement;

class PartiQlTest extends ApiTest {
    @BeforeEach
    void fill() {
        instance.create(table().gsi("ByG", "g", "KEYS_ONLY"));
        IntStream.range(0, 6).forEach(i -> things.put(key(i < 4 ? "a" : "b", "" + i, "n", i, "g", "g" + i % 2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        Things WHERE pk = 'a' AND sk = '1' | 1 | 0.5
        Things WHERE pk = 'a' AND sk > '1' ORDER BY sk DESC | 3 2 | 0.5
        Things WHERE pk = 'a' AND sk IN ['0', '2', '9'] | 0 2 | 1.5
        Things WHERE pk IN ['a', 'b'] AND n BETWEEN 3 AND 4 | 3 4 | 1
        Things WHERE n = 5 AND absent IS MISSING | 5 | 2
        "Things"."ByG" WHERE g = 'g1' AND pk = 'b' | 5 | 0.5
        """)
    void aSelectCostsWhatItsReadsDo(String from, String expected, double units) {
        ExecuteStatementResponse reply = things.execute("SELECT sk FROM " + from);
        assertThat(text(reply.items(), "sk")).containsExactly(expected.split(" "));
        assertThat(reply.consumedCapacity().capacityUnits()).isEqualTo(units);
    }

    @Test
    void anInsertNeverReplacesAndAnUpdateNeverCreates() {
        things.execute("INSERT INTO Things VALUE {'pk': ?, 'sk': '1', 'tags': <<'x'>>, 'l': [1, {'k': true}]}", "it's");
        assertFails(
                () -> things.execute("INSERT INTO Things VALUE {'pk': 'it''s', 'sk': '1'}"),
                "DuplicateItemException",
                "Duplicate primary key");
        assertThat(things.execute(
                                "UPDATE Things SET tags = set_add(tags, <<'y'>>) REMOVE l[0] WHERE pk = ? AND sk = '1' RETURNING ALL NEW *",
                                "it's")
                        .items())
                .containsExactly(key("it's", "1", "tags", ss("x", "y"), "l", list(map("k", true))));
        assertFails(
                () -> things.execute("UPDATE Things SET n = 1 WHERE pk = 'z' AND sk = '1'"),
                "ConditionalCheckFailedException",
                "failed");
        assertInvalid(
                () -> things.execute("DELETE FROM Things WHERE pk = 'a'"), "mandatory equality on all key attributes");
    }

    @Test
    void aTokenResumesAcrossPartitionsAndOnlyItsOwnStatement() {
        ExecuteStatementRequest select = ExecuteStatementRequest.builder()
                .statement("SELECT * FROM Things WHERE pk IN ['a', 'b']")
                .limit(3)
                .build();
        ExecuteStatementResponse first = client.executeStatement(select);
        assertThat(text(first.items(), "sk")).containsExactly("0", "1", "2");
        assertThat(text(
                        client.executeStatement(select.copy(next -> next.nextToken(first.nextToken())))
                                .items(),
                        "sk"))
                .containsExactly("3", "4", "5");
        assertInvalid(
                () -> client.executeStatement(
                        other -> other.statement("SELECT * FROM Things").nextToken(first.nextToken())),
                "does not match");
    }

    @Test
    void aBatchFailsMemberByMemberAndATransactionAsAWhole() {
        List<String> statements = List.of(
                "INSERT INTO Things VALUE {'pk': 'c', 'sk': '1'}", "INSERT INTO Things VALUE {'pk': 'a', 'sk': '1'}");
        assertFails(
                () -> client.executeTransaction(execute -> execute.transactStatements(statements.stream()
                        .map(text ->
                                ParameterizedStatement.builder().statement(text).build())
                        .toList())),
                "TransactionCanceledException",
                "[None, DuplicateItem]");
        assertThat(things.get(key("c", "1"))).isEmpty();
        assertThat(client.batchExecuteStatement(batch -> batch.statements(statements.stream()
                                .map(text -> BatchStatementRequest.builder()
                                        .statement(text)
                                        .build())
                                .toList()))
                        .responses())
                .extracting(
                        reply -> reply.error() == null ? null : reply.error().codeAsString())
                .containsExactly(null, "DuplicateItem");
        assertThat(things.get(key("c", "1"))).isNotEmpty();
    }
}
