package dev.hotpart.cli;

import dev.hotpart.runtime.InstanceBuilder;
import dev.hotpart.runtime.transfer.Source;
import java.io.PrintWriter;
import java.util.List;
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

    @Mixin
    private final ParameterOptions parameters = new ParameterOptions();

    void applyTo(InstanceBuilder builder, PrintWriter err) {
        files.stream().map(Source::parse).forEach(source -> builder.load(source.path(), source.table()));
        parameters.values().forEach(builder::parameter);
        builder.onLoadNote(err::println);
    }
}
