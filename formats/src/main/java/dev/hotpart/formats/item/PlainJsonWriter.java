package dev.hotpart.formats.item;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.MapValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One item a line, in ordinary JSON. */
final class PlainJsonWriter implements ItemWriter {
    private final TableKeys table;
    private final OutputStream out;
    private final InexactAttributes inexact = new InexactAttributes();

    PlainJsonWriter(TableKeys table, OutputStream out) {
        this.table = table;
        this.out = out;
    }

    @Override
    public void write(Item item) throws IOException {
        item.attributes().forEach((name, value) -> {
            if (!PlainJson.keeps(value) && !table.types().containsKey(name)) {
                inexact.add(name);
            }
        });
        out.write((PlainJson.text(new MapValue(item.attributes())) + "\n").getBytes(UTF_8));
    }

    @Override
    public List<String> finish() {
        return inexact.notes("Plain JSON has no sets or binary");
    }
}
