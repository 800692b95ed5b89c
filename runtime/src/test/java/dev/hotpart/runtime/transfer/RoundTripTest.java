package dev.hotpart.runtime.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.item.BinaryValue;
import dev.hotpart.core.item.BooleanValue;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.ListValue;
import dev.hotpart.core.item.MapValue;
import dev.hotpart.core.item.NullValue;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.item.SetValue;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.item.Value;
import dev.hotpart.core.item.ValueType;
import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.item.ItemFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class RoundTripTest {
    private Path folder;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("round-trip");
    }

    @AfterProperty
    void removeFolder() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }

    @Property(tries = 60, seed = "8")
    void dynamoDbJsonAndModelsLoseNothing(@ForAll("tables") List<Item> items) throws IOException {
        Scratch source = holding(items);
        assertThat(new Scratch(folder)
                        .items("a.json", source.export(ItemFormat.DYNAMODB_JSON))
                        .scan("Things"))
                .containsExactlyInAnyOrderElementsOf(items);
        assertThat(new Scratch(folder)
                        .load(source.file("model.json", source.export(ItemFormat.WORKBENCH)))
                        .scan("Things"))
                .containsExactlyInAnyOrderElementsOf(items);
    }

    @Property(tries = 150, seed = "8")
    void otherFormatsLoseNothingOrSaySo(@ForAll("tables") List<Item> items, @ForAll boolean asCsv) throws IOException {
        Scratch source = holding(items);
        List<Item> copy = new Scratch(folder)
                .items(asCsv ? "a.csv" : "a.json", source.export(asCsv ? ItemFormat.CSV : ItemFormat.JSON))
                .scan("Things");
        assertThat(copy).hasSameSizeAs(items);
        assertThat(copy.containsAll(items)).as("%s as %s", items, copy).isEqualTo(source.notes.isEmpty());
    }

    @Example
    void csvCellsCannotBecomeFormulas() throws IOException {
        Scratch source = new Scratch(folder)
                .items(
                        "a.json",
                        "{\"id\":\"=1+1\",\"@x\":\" -2\",\"n\":-2,\"q\":\"'=a\",\"s\":\"a;=b\",\"zip\":\"123\"}");
        String csv = source.export(ItemFormat.CSV);
        assertThat(csv).isEqualTo("""
                "id","'@x","n","q","s","zip (S)"
                "'=1+1","' -2",-2,"''=a","a;=b","123"
                """);
        assertThat(new Scratch(folder).items("a.csv", csv).things()).isEqualTo(source.things());
    }

    @Example
    void aDescriptionDefinesTheSameTable() {
        Scratch source = holding(List.of());
        String description = new String(
                source.dynamoDb.setUp(
                        "", "DescribeTable", Output.of("TableName", "Things").toJson()),
                UTF_8);
        assertThat(Scratch.contents(source.file("described.json", description))
                        .tables()
                        .get(0)
                        .members())
                .containsAllEntriesOf(Scratch.contents(source.file("t.json", Scratch.THINGS))
                        .tables()
                        .get(0)
                        .members());
    }

    private Scratch holding(List<Item> items) {
        Scratch scratch = new Scratch(folder);
        scratch.load(scratch.file("t.json", Scratch.THINGS));
        items.forEach(item -> scratch.endpoint.call(
                "PutItem", Output.of("TableName", "Things").put("Item", item)));
        return scratch;
    }

    @Provide
    Arbitrary<List<Item>> tables() {
        return Combinators.combine(
                        texts().filter(id -> !id.isBlank()),
                        Arbitraries.maps(names(), values(3)).ofMaxSize(4))
                .as((id, others) -> {
                    Map<String, Value> attributes = new LinkedHashMap<>(others);
                    attributes.put("id", new StringValue(id));
                    return Item.of(attributes);
                })
                .list()
                .uniqueElements(item -> item.get("id"))
                .ofMaxSize(4);
    }

    private static Arbitrary<String> names() {
        return Arbitraries.of(
                "a",
                "Item",
                "Items",
                "S",
                "N",
                "=x",
                "a,b",
                "é\"",
                "n (N)",
                " padded",
                "KeySchema",
                "PutRequest",
                "Metadata");
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(8),
                Arbitraries.of(
                        "007", "12", "true", "[1]", "{", "=A1", "'-", "a\r\nb", "\ud83d\ude00", "\"", " x ", "id"));
    }

    private static Arbitrary<Value> values(int depth) {
        Arbitrary<Scalar> strings = texts().map(StringValue::new);
        Arbitrary<Scalar> numbers = Combinators.combine(
                        Arbitraries.bigIntegers().between(BigInteger.TEN.pow(38).negate(), BigInteger.TEN.pow(38)),
                        Arbitraries.integers().between(-87, 130))
                .as((digits, scale) -> new NumberValue(new BigDecimal(digits, scale)));
        Arbitrary<Scalar> binaries =
                Arbitraries.bytes().array(byte[].class).ofMaxSize(5).map(bytes -> new BinaryValue(Bytes.wrap(bytes)));
        List<Arbitrary<? extends Value>> kinds = new ArrayList<>(List.of(
                strings,
                numbers,
                binaries,
                Arbitraries.of(new BooleanValue(true), new BooleanValue(false), NullValue.INSTANCE),
                set(ValueType.SS, strings),
                set(ValueType.NS, numbers),
                set(ValueType.BS, binaries)));
        if (depth > 0) {
            kinds.add(values(depth - 1).list().ofMaxSize(3).map(ListValue::new));
            kinds.add(Arbitraries.maps(names(), values(depth - 1)).ofMaxSize(3).map(MapValue::new));
        }
        return Arbitraries.oneOf(kinds);
    }

    private static Arbitrary<Value> set(ValueType type, Arbitrary<Scalar> members) {
        return members.set().ofMinSize(1).ofMaxSize(3).map(set -> SetValue.of(type, List.copyOf(set)));
    }
}
