package dev.hotpart.runtime.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpart.formats.BadFile;
import dev.hotpart.insight.report.Answer;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.report.Severity;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DeclaredPatternsTest {
    private static final String TABLES = """
            - TableName: Orders
              BillingMode: PAY_PER_REQUEST
              AttributeDefinitions:
                - {AttributeName: customer, AttributeType: S}
                - {AttributeName: id, AttributeType: S}
                - {AttributeName: placed, AttributeType: S}
                - {AttributeName: shop, AttributeType: S}
                - {AttributeName: stage, AttributeType: S}
              KeySchema: [{AttributeName: customer, KeyType: HASH}, {AttributeName: id, KeyType: RANGE}]
              LocalSecondaryIndexes:
                - IndexName: ByDate
                  KeySchema: [{AttributeName: customer, KeyType: HASH}, {AttributeName: placed, KeyType: RANGE}]
                  Projection: {ProjectionType: ALL}
              GlobalSecondaryIndexes:
                - IndexName: ByShop
                  KeySchema: [{AttributeName: shop, KeyType: HASH}, {AttributeName: stage, KeyType: RANGE}, {AttributeName: placed, KeyType: RANGE}]
                  Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [total]}
            - TableName: App-dev
              BillingMode: PAY_PER_REQUEST
              AttributeDefinitions: [{AttributeName: PK, AttributeType: S}, {AttributeName: SK, AttributeType: S}]
              KeySchema: [{AttributeName: PK, KeyType: HASH}, {AttributeName: SK, KeyType: RANGE}]
              GlobalSecondaryIndexes:
                - IndexName: Inverted
                  KeySchema: [{AttributeName: SK, KeyType: HASH}, {AttributeName: PK, KeyType: RANGE}]
                  Projection: {ProjectionType: KEYS_ONLY}
            """;

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder).with("tables.yaml", TABLES);
    }

    private Report lint(String pattern) {
        String keys = "table: App-*, keys: {PK: 'TEAM#{team}', SK: 'USER#{role}#<user>'}";
        return project.configured("access-patterns:\n- {name: it, "
                        + pattern.replace("ORDERS", "table: Orders").replace("APP", keys) + "}")
                .lint();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ORDERS, known: [customer, id, shop]                              |          | GetItem | customer = ? and id = ?
            ORDERS, known: customer                                          |          | Query   | customer = ?
            ORDERS, known: customer, order: placed DESC, consistent: true    | ByDate   | Query   | customer = ?, backwards
            ORDERS, known: customer, range: placed                           | ByDate   | Query   | customer = ? and placed in a range
            ORDERS, known: "stage, shop", range: placed, returns: [id, total] | ByShop  | Query   | shop = ? and stage = ? and placed in a range
            APP, known: [team, role], order: user                            |          | Query   | team = ? and role = ?
            APP, known: [role, user], returns: team                          | Inverted | Query   | role = ? and user = ?
            table: App-dev, keys: {PK: SETTINGS}                             |          | Query   | a fixed key
            """)
    void theKeyThatAnswersIsNamed(String pattern, String index, String operation, String how) {
        Report report = lint(pattern);
        assertThat(report.answers())
                .extracting(Answer::index, Answer::operation, Answer::how, Answer::served)
                .containsExactly(tuple(index, operation, how, true));
        assertThat(report.findingsAtLeast(Severity.WARNING)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ORDERS, known: email, order: placed        | Scan filter on email, sort by placed yourself      | Add a GSI on 'email', sorted by 'placed'.
            ORDERS, known: [customer, stage]           | Query customer = ?, filter on stage                | Add a GSI on 'customer', 'stage'.
            ORDERS, known: shop, range: placed         | Query shop = ?, filter on placed                   | Add a GSI on 'shop', sorted by 'placed'.
            ORDERS, known: customer, order: total      | Query customer = ?, sort by total yourself         | sorted by 'total'
            ORDERS, known: customer, range: placed, order: total | Query customer = ? and placed in a range, sort by total yourself | so sort what it returns
            ORDERS, known: shop, returns: address      | Query shop = ?, fetch address from the table       | also projects 'address'
            ORDERS, known: shop, consistent: true      | Scan filter on shop                                | A GSI cannot be read consistently.
            ORDERS, range: placed                      | Scan filter on placed                              | a few fixed shard keys, sorted by 'placed'
            ORDERS, known: Customer                    | Scan filter on Customer                            | the table spells it 'customer'
            table: App-dev, known: team                | Scan filter on team                                | If 'PK' is built from other attributes
            APP, known: [team, user]                   | Query team = ?, filter on user                     | Add a GSI on 'team', 'user'.
            """)
    void whatNoKeyAnswersIsAWarningOnThePatternsLine(String pattern, String plan, String fix) {
        Report report = lint(pattern);
        assertThat(report.answers())
                .map(answer -> answer.operation() + " " + answer.how())
                .containsExactly(plan);
        assertThat(report.findingsAtLeast(Severity.WARNING)).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("unserved-access-pattern");
            assertThat(finding.fix()).contains(fix);
            assertThat(finding.location().toString()).endsWith("hotpart.yaml:2");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "JSON", "MARKDOWN", "HTML"})
    void answersAreInTheReport(ReportFormat format) {
        assertThat(format.render(lint("ORDERS, known: customer, range: placed")))
                .contains("ByDate", "placed in a range");
    }

    @Test
    void aPatternForAnotherTableIsSaidToBeUnjudged() {
        assertThat(lint("table: Order, known: id").caveats())
                .singleElement()
                .asString()
                .contains("hotpart.yaml:2", "was not judged", "Did you mean 'Orders'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            known: id                           | needs 'table', since the files define 2
            ORDERS, knwon: id                   | Did you mean 'known'?
            ORDERS, known: id, range: id        | both known and a range
            ORDERS, range: [a, b]               | the name of one attribute
            ORDERS, order: newest first         | an attribute and then a direction
            ORDERS, keys: {PK: {id}}            | needs quotes
            ORDERS, keys: {PK: 'USER#{id'}      | attributes in braces
            """)
    void aMistakeIsNamedWithItsLine(String pattern, String message) {
        assertThatThrownBy(() -> lint(pattern))
                .isInstanceOf(BadFile.class)
                .hasMessageContainingAll("hotpart.yaml:2", message);
    }
}
