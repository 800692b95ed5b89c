package dev.hotpart.formats.item;

import dev.hotpart.formats.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Items in a document that has been read whole, such as a model's samples. */
public record ListedItems(Path file, List<Node> items) implements ItemSource {
    @Override
    public void read(Function<String, TableKeys> tables, RowSink sink) {
        TableKeys table = tables.apply(UNNAMED);
        items.forEach(item -> sink.offer(() -> JsonRecords.row(item, table)));
    }
}
