package dev.hotpart.runtime.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbenchModelTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'M': {'hp': {'N': '1'}}}            | {M:{hp:{N:1}}}
            {'M': {'M': {'hp': {'N': '1'}}}}     | {M:{hp:{N:1}}}
            {'M': {'hp': 1}}                     | {M:{hp:{N:1}}}
            {'M': {'M': {'N': '1'}}}             | {M:{M:{N:1}}}
            {'M': {}}                            | {M:{}}
            {'L': {'L': [{'S': 'a'}]}}           | {L:[{S:a}]}
            {'L': ['007', {'on': true}, null]}   | {L:[{S:007},{M:{on:{BOOL:true}}},{NULL:true}]}
            """)
    void aDocumentInAFacetIsReadHoweverItWasTyped(String typed, String stored, @TempDir Path folder) {
        Scratch scratch = new Scratch(folder);
        scratch.load(scratch.file("model.json", """
                {'ModelName': 'm', 'DataModel': [{'TableName': 'Things',
                  'KeyAttributes': {'PartitionKey': {'AttributeName': 'id', 'AttributeType': 'S'}},
                  'TableFacets': [{'TableData': [{'id': {'S': 'a'}, 'cell': %s}]}]}]}""".formatted(typed).replace('\'', '"')));
        assertThat(scratch.things()).containsExactly("{id:{S:a},cell:" + stored + "}");
    }
}
