package dev.hotpart.core.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.operation.control.TableDefinitions;
import dev.hotpart.core.table.Status;
import dev.hotpart.core.table.Table;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableDefinitionsTest {
    private static final String KEYED = """
        TableName:'Things',
        AttributeDefinitions:[{AttributeName:'pk',AttributeType:'S'},{AttributeName:'g',AttributeType:'N'}],
        KeySchema:[{AttributeName:'pk',KeyType:'HASH'}],
        BillingMode:'PAY_PER_REQUEST',
        """;

    @Test
    void aRequestIsReadIntoAnActiveTableWithNoEngine() {
        Table table = read(KEYED + """
            GlobalSecondaryIndexes:[
              {IndexName:'ByG',KeySchema:[{AttributeName:'g',KeyType:'HASH'}],Projection:{ProjectionType:'ALL'}}],
            DeletionProtectionEnabled:true,
            Tags:[{Key:'team',Value:'a'}],
            StreamSpecification:{StreamEnabled:true,StreamViewType:'KEYS_ONLY'}
            """);

        assertThat(table.arn()).isEqualTo("arn:aws:dynamodb:eu-west-1:123456789012:table/Things");
        assertThat(table.status()).isEqualTo(Status.ACTIVE);
        assertThat(table.isOnDemand()).isTrue();
        assertThat(table.key().names()).containsExactly("pk");
        assertThat(table.index("ByG").key().names()).containsExactly("g");
        assertThat(table.index("ByG").space()).isNotEqualTo(table.space());
        assertThat(table.options().deletionProtection()).isTrue();
        assertThat(table.options().tags()).isEqualTo(Map.of("team", "a"));
        assertThat(table.stream()).isNull();
    }

    @Test
    void whatCreateTableRefusesIsRefusedInTheSameWords() {
        assertThatThrownBy(() -> read(KEYED))
                .isInstanceOf(ApiException.class)
                .hasMessage("One or more parameter values were invalid: Number of attributes in KeySchema does not"
                        + " exactly match number of attributes defined in AttributeDefinitions");
    }

    private static Table read(String members) {
        return TableDefinitions.read(
                LooseJson.strict(LooseJson.read("{" + members + "}")).getBytes(UTF_8), "eu-west-1");
    }
}
