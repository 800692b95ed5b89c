package dev.hotpart.runtime.lint;

import dev.hotpart.insight.report.Report;
import dev.hotpart.runtime.config.ConfigFile;
import dev.hotpart.runtime.config.Configuration;
import dev.hotpart.runtime.transfer.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A folder of files to lint, with a {@code hotpart.yaml} if one is written. */
final class Project {
    private final Path folder;
    private final List<Source> sources = new ArrayList<>();
    private Configuration configuration = Configuration.DEFAULT;

    Project(Path folder) {
        this.folder = folder;
    }

    Project with(String name, String text) {
        sources.add(new Source(write(name, text), null));
        return this;
    }

    Project configured(String yaml) {
        configuration = ConfigFile.read(write("hotpart.yaml", yaml));
        return this;
    }

    Report lint() {
        return Linter.lint(sources, Map.of(), configuration, Instant.parse("2026-03-02T00:00:00Z"));
    }

    /** Each as its rule, subject, file and line. */
    List<String> findings() {
        return lint().findings().stream()
                .map(finding -> finding.rule() + " " + finding.subject() + " "
                        + folder.relativize(Path.of(finding.location().toString())))
                .toList();
    }

    private Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
