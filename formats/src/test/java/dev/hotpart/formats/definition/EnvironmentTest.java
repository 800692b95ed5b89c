package dev.hotpart.formats.definition;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.formats.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The names of tables, and the variables through which functions learn them. */
class EnvironmentTest {
    private static final String ARN = "arn:aws:dynamodb:us-east-1:123456789012:table/";
    private static final String SAM = """
            Parameters: {Legacy: {Type: String, Default: audit-log}, Stage: {Type: String, Default: dev}}
            Conditions: {IsProd: !Equals [!Ref Stage, prod]}
            Globals: {Function: {Environment: {Variables: {TABLE: !Ref Orders, LEVEL: debug}}}}
            Resources:
              Orders: {Type: AWS::DynamoDB::Table, Properties: {GlobalSecondaryIndexes: [{IndexName: ByDay}]}}
              Audit: {Type: AWS::Serverless::SimpleTable, Properties: {TableName: audit-log}}
              Archive: {Type: AWS::Serverless::SimpleTable, Condition: IsProd}
              Api:
                Type: AWS::Serverless::Function
                Properties:
                  Environment:
                    Variables:
                      ARN: !GetAtt Orders.Arn
                      INDEX_ARN: !Sub '${Orders.Arn}/index/ByDay'
                      BUILT_ARN: !Sub 'arn:aws:dynamodb:eu-west-1:${AWS::AccountId}:table/${Orders}'
                      INDEX: ByDay
                      BOTH: !Join [',', [!Ref Orders, !Ref Audit]]
                      AUDIT: !Ref Legacy
                      STREAM: !GetAtt Orders.StreamArn
                      ARCHIVE: !Ref Archive
                      QUEUE: !Sub 'arn:aws:sqs:${AWS::Region}:${AWS::AccountId}:Orders'
                      MISSING: !Ref Nothing
                      MALFORMED: !Join oops
                      NOT=A_NAME: !Ref Orders
              Auditor:
                Type: AWS::Serverless::Function
                Properties: {Environment: !If [IsProd, !Ref AWS::NoValue, {Variables: {TABLE: audit-log}}]}
              Plain: {Type: AWS::Lambda::Function, Properties: {Environment: {Variables: {INDEX: other}}}}
              Nightly: {Type: AWS::Serverless::Function, Condition: IsProd}
            """;

    private static Definitions read(Map<String, String> names, String... filesAndTexts) {
        Definitions definitions = new Definitions(Map.of(), names, true);
        for (int i = 0; i < filesAndTexts.length; i += 2) {
            definitions.read(Documents.parse(Path.of(filesAndTexts[i]), filesAndTexts[i + 1]));
        }
        definitions.requireOneTableForEachChosenName(Path.of(filesAndTexts[0]));
        return definitions;
    }

    private static String cdkTable(String stack) {
        return """
                {"Resources": {"StorageOrdersA9B65338": {"Type": "AWS::DynamoDB::Table", "Metadata": {"aws:cdk:path": "#/Storage/Orders/Resource"}}},
                 "Outputs": {"Out": {"Value": {"Ref": "StorageOrdersA9B65338"}, "Export": {"Name": "#:Orders"}}}}""".replace("#", stack);
    }

    @Test
    void aFunctionGetsTheVariablesThatReferToLoadedTables() {
        TemplateEnvironment environment = read(Map.of(), "t.yaml", SAM).environment();
        assertThat(environment.tables()).containsOnly(entry("Orders", "Orders"), entry("Audit", "audit-log"));
        assertThat(environment.functions()).containsOnlyKeys("Api", "Auditor");
        assertThat(environment.functions().get("Auditor")).containsOnly(entry("TABLE", "audit-log"));
        assertThat(environment.functions().get("Api"))
                .containsOnly(
                        entry("TABLE", "Orders"),
                        entry("ARN", ARN + "Orders"),
                        entry("INDEX_ARN", ARN + "Orders/index/ByDay"),
                        entry("BUILT_ARN", ARN + "Orders"),
                        entry("INDEX", "ByDay"),
                        entry("BOTH", "Orders,audit-log"),
                        entry("AUDIT", "audit-log"));
        assertThat(environment.variables()).containsOnlyKeys("ARN", "INDEX_ARN", "BUILT_ARN", "BOTH", "AUDIT");
    }

    @Test
    void aChosenNameReplacesTheTablesOwnEverywhere() {
        Definitions definitions = read(Map.of("Orders", "orders", "Audit", "audit"), "t.yaml", SAM);
        assertThat(Read.names(definitions)).containsExactly("orders", "audit");
        assertThat(definitions.environment().variables())
                .contains(entry("ARN", ARN + "orders"), entry("BOTH", "orders,audit"), entry("AUDIT", "audit"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"StorageOrdersA9B65338", "StorageOrders", "Orders", "Storage/Orders", "Data/Storage/Orders"})
    void aCdkTableIsNamedByItsConstructAndReachesAStackThatWasReadBeforeIt(String id) {
        String api = """
                {"Resources": {"Handler886CB40B": {"Type": "AWS::Lambda::Function",
                  "Properties": {"Environment": {"Variables": {"TABLE": {"Fn::ImportValue": "Data:Orders"}}}}}}}""";
        TemplateEnvironment environment = read(
                        Map.of(id, "orders"), "Api.template.json", api, "Data.template.json", cdkTable("Data"))
                .environment();
        assertThat(environment.tables())
                .containsOnly(entry("StorageOrdersA9B65338", "orders"), entry("Orders", "orders"));
        assertThat(environment.variables()).containsOnly(entry("TABLE", "orders"));
        assertThat(environment.functions()).containsOnlyKeys("Handler886CB40B", "Handler");
    }

    @Test
    void aChoiceMustMeanOneTable() {
        String[] stacks = {"A.template.json", cdkTable("A"), "B.template.json", cdkTable("B")};
        assertThatThrownBy(() -> read(Map.of("Orders", "orders"), stacks))
                .hasMessageEndingWith("2 tables have that id. Write one of A/Storage/Orders, B/Storage/Orders.");
        assertThatThrownBy(() -> read(Map.of("Order", "orders"), "t.yaml", SAM))
                .hasMessage("t.yaml: a name is chosen for 'Order', but no table has that id. Did you mean 'Orders'?");
        assertThatThrownBy(() -> read(Map.of("Orders", "one", "t.yaml/Orders", "two"), "t.yaml", SAM))
                .hasMessageEndingWith("the table 'Orders' is given two names, 'one' and 'two'.");
        assertThat(read(Map.of("A/Storage/Orders", "one", "B/StorageOrders", "two"), stacks)
                        .environment()
                        .tables())
                .containsOnly(entry("A/Storage/Orders", "one"), entry("B/Storage/Orders", "two"));
    }

    @Test
    void aServiceGivesItsFunctionsTheProvidersVariables(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("more.yml"), "audit: {environment: {ARN: !GetAtt Todos.Arn}}");
        TemplateEnvironment environment = read(
                        Map.of("Todos", "todos"),
                        folder.resolve("serverless.yml").toString(),
                        """
                        service: app
                        provider: {name: aws, environment: {TABLE: '${self:service}-${sls:stage}', KEY: '${ssm:/key}', BAD: '${self:x'}}
                        functions:
                          - list: {environment: {REF: {Ref: Todos}}}
                          - ${file(more.yml)}
                        resources:
                          Resources:
                            Todos: {Type: AWS::DynamoDB::Table, Properties: {TableName: '${self:provider.environment.TABLE}'}}
                        """)
                .environment();
        assertThat(environment.functions())
                .containsOnly(
                        entry("list", Map.of("TABLE", "todos", "REF", "todos")),
                        entry("audit", Map.of("TABLE", "todos", "ARN", ARN + "todos")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"module.shop.aws_dynamodb_table.orders[1]", "aws_dynamodb_table.orders[1]", "orders[1]"})
    void terraformStateIsNamedByAddress(String id) {
        TemplateEnvironment environment =
                read(Map.of(id, "mine"), "t.tfstate", """
                {"version": 4, "terraform_version": "1.9.0", "resources": [
                  {"mode": "managed", "type": "aws_lambda_function", "name": "api", "instances": [{"attributes": {"environment": [{"variables":
                    {"FIRST": "prod-0", "ARN": "arn:aws:dynamodb:eu-west-1:999999999999:table/prod-1", "SECRET": "x"}}]}}]},
                  {"mode": "managed", "module": "module.shop", "type": "aws_dynamodb_table", "name": "orders", "instances": [
                    {"index_key": 0, "attributes": {"name": "prod-0", "hash_key": "id"}},
                    {"index_key": 1, "attributes": {"name": "prod-1", "hash_key": "id"}}]}]}""").environment();
        assertThat(environment.tables())
                .contains(entry("module.shop.aws_dynamodb_table.orders[0]", "prod-0"), entry("orders[1]", "mine"));
        assertThat(environment.functions().get("api"))
                .containsOnly(entry("FIRST", "prod-0"), entry("ARN", ARN + "mine"));
    }

    @Test
    void aParameterThatOnlyAVariableUsesIsNotCalledUnused() {
        Definitions definitions = Read.from("""
                Resources:
                  Orders: {Type: AWS::Serverless::SimpleTable}
                  Api: {Type: AWS::Lambda::Function, Properties: {Environment: {Variables: {TABLE: !ImportValue shared}}}}
                """, "shared=Orders");
        assertThat(definitions.notes()).isEmpty();
        assertThat(definitions.environment().variables()).containsOnly(entry("TABLE", "Orders"));
    }

    @Test
    void twoEnvironmentsKeepOnlyWhatAllTheirFunctionsAgreeOn() {
        TemplateEnvironment first = read(Map.of(), "t.yaml", SAM).environment();
        Map<String, String> own = Map.of("TABLE", "Orders", "AUDIT", "carts", "CARTS", "carts");
        TemplateEnvironment both =
                first.plus(new TemplateEnvironment(Map.of("Carts", "carts"), own, Map.of("Checkout", own)));
        assertThat(both.tables()).containsOnlyKeys("Orders", "Audit", "Carts");
        assertThat(both.variables()).containsOnlyKeys("ARN", "INDEX_ARN", "BUILT_ARN", "BOTH", "CARTS");
        assertThat(TemplateEnvironment.EMPTY.plus(first).plus(first)).isEqualTo(first);
    }
}
