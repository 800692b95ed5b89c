package dev.hotpart.cli;

import static java.util.Objects.requireNonNull;

import dev.hotpart.cli.salvage.Salvage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "salvage",
        description = "Copies what can be read from a damaged data folder into a new one, and says what was lost.")
final class SalvageCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "DAMAGED", description = "A folder that --data kept. It is never changed.")
    private @Nullable Path damaged;

    @Parameters(index = "1", paramLabel = "NEW", description = "An empty folder, which is created if need be.")
    private @Nullable Path fresh;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        Salvage.run(requireNonNull(damaged), requireNonNull(fresh), Instant.now())
                .lines()
                .forEach(out::println);
        out.println();
        out.println(damaged + " is unchanged. To use what was kept: hotpart serve --data " + fresh);
    }
}
