package dev.hotpart.runtime.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.model.Model;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcceptedTableTest {
    @TempDir
    Path folder;

    @Test
    void aModelsOwnItemsAreSampledToo() {
        Scratch files = new Scratch(folder);
        Path model = files.file("model.json", """
                {"ModelName": "m", "DataModel": [{"TableName": "Things",
                 "KeyAttributes": {"PartitionKey": {"AttributeName": "id", "AttributeType": "S"}},
                 "TableData": [%s {"id": {"S": "last judged"}},
                  {"id": {"S": "left out"}}]}]}""".formatted("0,".repeat(9_999)));

        List<AcceptedTable> acceptedTables = AcceptedTable.of(Scratch.contents(model), Model.DEFAULT, files);

        assertThat(acceptedTables.get(0).items()).singleElement().asString().contains("last judged");
        assertThat(files.notes).containsExactly(model + ":4: the items from here on were not judged.");
    }
}
