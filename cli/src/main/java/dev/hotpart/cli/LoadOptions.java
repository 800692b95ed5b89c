package dev.hotpart.cli;

import dev.hotpart.runtime.InstanceBuilder;
import dev.hotpart.runtime.transfer.Source;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The files that an instance starts with. */
final class LoadOptions {
    @Option(
            names = "--load",
            paramLabel = "[TABLE=]FILE",
            description =
                    "Creates the tables in a template or model, or writes the items in a JSON or CSV file. Repeatable.")
    private List<String> files = List.of();

    @Option(
            names = "--table-name",
            paramLabel = "LOGICAL_ID=NAME",
            description = "Names a table of a loaded template. Repeatable.")
    private Map<String, String> tableNames = Map.of();

    @Mixin
    private final ParameterOptions parameters = new ParameterOptions();

    void applyTo(InstanceBuilder builder, PrintWriter err) {
        files.stream().map(Source::parse).forEach(source -> builder.load(source.path(), source.table()));
        if (files.isEmpty() && !tableNames.isEmpty()) {
            throw new CannotRun("--table-name names a table of a template, so it needs --load.");
        }
        tableNames.forEach(builder::tableName);
        parameters.values().forEach(builder::parameter);
        builder.onLoadNote(err::println);
    }
}
