package dev.hotpart.cli;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.runtime.config.ConfigFile;
import dev.hotpart.runtime.config.Configuration;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names {@code hotpart.yaml}. */
final class ConfigOption {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Thresholds, suppressions, prices and the model. Default: ./hotpart.yaml, if it exists.")
    private @Nullable Path file;

    private @Nullable Configuration configuration;

    /** The YAML parser is not loaded unless there is a file for it to read. */
    Configuration read() {
        if (configuration == null) {
            Path usual = Path.of(Configuration.FILE_NAME);
            configuration = file == null && !Files.exists(usual)
                    ? Configuration.DEFAULT
                    : ConfigFile.read(requireNonNullElse(file, usual));
        }
        return configuration;
    }
}
