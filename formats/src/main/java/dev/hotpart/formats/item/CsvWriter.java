package dev.hotpart.formats.item;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.item.BooleanValue;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.ListValue;
import dev.hotpart.core.item.MapValue;
import dev.hotpart.core.item.NullValue;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.item.Value;
import dev.hotpart.core.item.ValueType;
import dev.hotpart.formats.Place;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/**
 * CSV with a column for every attribute. The header is known only after the last item, so items wait in a temporary
 * file.
 */
final class CsvWriter implements ItemWriter {
    private static final int MAX_COLUMNS = 16_384;
    private static final Place NOWHERE = new Place(Path.of(""), 0);

    /** The types that a column's values have, and those that a reader would take its cells for. */
    private record Column(Set<ValueType> types, Set<ValueType> apparent) {
        Column() {
            this(EnumSet.noneOf(ValueType.class), EnumSet.noneOf(ValueType.class));
        }
    }

    private final TableKeys table;
    private final OutputStream out;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final InexactAttributes inexact = new InexactAttributes();
    private final SeekableByteChannel spool;
    private final DataOutputStream waiting;
    private long count;

    CsvWriter(TableKeys table, OutputStream out) throws IOException {
        this.table = table;
        this.out = out;
        this.spool = Files.newByteChannel(
                Files.createTempFile("hotpart", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.waiting = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool)));
        table.key().names().forEach(name -> columns.put(name, new Column()));
    }

    @Override
    public void write(Item item) throws IOException {
        item.attributes().forEach((name, value) -> {
            Column column = columns.computeIfAbsent(name, any -> new Column());
            String cell = cell(value);
            if (!cell.isEmpty()) {
                column.types().add(value.type());
                column.apparent().add(CsvColumn.looksLike(NOWHERE, cell));
            }
            boolean isDocument = value instanceof MapValue || value instanceof ListValue;
            if (cell.isEmpty()
                    || !name.equals(name.strip())
                    || column.types().size() > 1
                    || (isDocument && !PlainJson.keeps(value))) {
                inexact.add(name);
            }
        });
        if (columns.size() > MAX_COLUMNS) {
            throw new IOException("the table has over 16,384 attribute names, more than a spreadsheet has columns");
        }
        waiting.writeInt(item.stored().length());
        waiting.write(item.stored().array());
        count++;
    }

    @Override
    public List<String> finish() throws IOException {
        waiting.flush();
        DataInputStream items =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(spool.position(0))));
        // All text is quoted, so that a spreadsheet that expects another separator cannot split a formula out of it.
        CsvFactory factory = CsvFactory.builder()
                .enable(CsvWriteFeature.ALWAYS_QUOTE_STRINGS)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator csv =
                factory.createGenerator(ObjectWriteContext.empty(), new OutputStreamWriter(out, UTF_8))) {
            csv.writeStartArray();
            columns.forEach((name, column) -> csv.writeString(Formulas.guarded(name) + typeSuffix(name, column)));
            csv.writeEndArray();
            for (long i = 0; i < count; i++) {
                writeRow(csv, Item.fromStored(Bytes.wrap(items.readNBytes(items.readInt()))));
            }
        } catch (JacksonException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
        return inexact.notes(
                "CSV has one type to a column, no NULL or empty text, no spaces around a name, and no sets or binary inside documents");
    }

    private void writeRow(JsonGenerator csv, Item item) {
        csv.writeStartArray();
        for (String name : columns.keySet()) {
            Value value = item.get(name);
            String cell = value == null ? "" : cell(value);
            if (cell.isEmpty() || value instanceof NumberValue || value instanceof BooleanValue) {
                csv.writeRawValue(cell);
            } else {
                csv.writeString(cell);
            }
        }
        csv.writeEndArray();
    }

    /** A heading names its type only where the cells would suggest another. */
    private String typeSuffix(String name, Column column) {
        ValueType type = only(column.types());
        boolean isPlain = table.types().containsKey(name) || type == only(column.apparent());
        return isPlain && CsvColumn.typeIn(name) == null ? "" : " (" + type + ")";
    }

    private static ValueType only(Set<ValueType> types) {
        return types.size() == 1 ? types.iterator().next() : ValueType.S;
    }

    private static String cell(Value value) {
        if (value instanceof NumberValue number) {
            return number.text();
        }
        return value instanceof Scalar scalar
                ? Formulas.guarded(scalar.text())
                : value instanceof NullValue ? "" : PlainJson.text(value);
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
