package dev.hotpart.formats.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.operation.control.TableDefinitions;
import dev.hotpart.formats.Documents;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads definitions from text, and shows each as the request that it stands for, without quotes. */
final class Read {
    private Read() {}

    static Definitions from(Path file, String text, String... parameters) {
        Definitions definitions = new Definitions(
                Stream.of(parameters).map(each -> each.split("=", 2)).collect(toMap(pair -> pair[0], pair -> pair[1])),
                true);
        definitions.read(Documents.parse(file, text));
        definitions
                .tables()
                .forEach(table -> TableDefinitions.read(table.createTable().toJson(), "us-east-1"));
        return definitions;
    }

    static Definitions from(String text, String... parameters) {
        return from(Path.of("t"), text, parameters);
    }

    static List<String> names(Definitions definitions) {
        return definitions.tables().stream().map(TableDefinition::name).toList();
    }

    static String request(Definitions definitions) {
        return new String(definitions.tables().get(0).createTable().toJson(), UTF_8).replace("\"", "");
    }
}
