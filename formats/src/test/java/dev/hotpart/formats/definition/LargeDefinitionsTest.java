package dev.hotpart.formats.definition;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.formats.Documents;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files in which many things refer to many others. */
class LargeDefinitionsTest {
    private static String numbered(int count, String text) {
        return IntStream.range(0, count)
                .mapToObj(i -> text.replace("#", String.valueOf(i)))
                .collect(joining(","));
    }

    private static Definitions read(String json) {
        Definitions definitions = new Definitions(Map.of(), false);
        definitions.read(Documents.parse(Path.of("t.json"), json.replace('\'', '"')));
        return definitions;
    }

    @Test
    void onlyTheFirstOfManyUndefinedNamesAreComparedWithTheRest() {
        Definitions definitions = read("{'Parameters': {" + numbered(2_000, "'Stage#': {}") + "}, 'Resources': {"
                + numbered(
                        2_000, "'Table#': {'Type': 'AWS::DynamoDB::Table', 'Properties': {'Tags': {'Ref': 'Stag#'}}}")
                + "}}");
        assertThat(definitions.notes()).hasSize(2_000);
        assertThat(definitions.notes().get(0)).endsWith("Did you mean 'Stage0'?");
        assertThat(definitions.notes().get(1_999)).endsWith("no parameter or resource named 'Stag1999'.");
    }

    @Test
    void splittingIsChargedBeforeItIsDone() {
        String padded =
                "{'Parameters': {'P': {'Type': 'CommaDelimitedList', 'Default': 'a" + " ".repeat(1 << 20) + "'}},";
        String table = "'Resources': {'T': {'Type': 'AWS::DynamoDB::Table', 'Properties': {'Tags': [%s]}}}}";
        assertThatThrownBy(() -> read(padded + table.formatted(numbered(100, "{'Ref': 'P'}"))))
                .hasMessageContaining("over a million");
        assertThatThrownBy(() -> read("{"
                        + table.formatted(
                                "{'Fn::Split': ['" + "a".repeat(20_000) + "b', '" + "a".repeat(40_000) + "']}")))
                .hasMessageContaining("over a million");
    }

    @Test
    void eachOfManyTerraformTablesGetsItsOwnItems() {
        String table =
                "{'mode': 'managed', 'type': 'aws_dynamodb_table', 'name': 't#', 'instances': [{'attributes': {'name': 'tab#', 'hash_key': 'id'}}]}";
        String item =
                "{'mode': 'managed', 'type': 'aws_dynamodb_table_item', 'name': 'i#', 'instances': [{'attributes': {'table_name': 'tab#', 'item': '#'}}]}";
        Definitions definitions = read("{'terraform_version': '1', 'version': 4, 'resources': ["
                + numbered(1_000, table) + "," + numbered(1_001, item) + "]}");
        assertThat(definitions.tables())
                .hasSize(1_000)
                .allMatch(each -> each.items().size() == 1
                        && each.name().equals("tab" + each.items().get(0).text()));
        assertThat(definitions.notes()).singleElement().asString().contains("i1000' is not applied");
    }
}
