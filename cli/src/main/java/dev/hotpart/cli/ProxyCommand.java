package dev.hotpart.cli;

import static java.util.Objects.requireNonNull;

import dev.hotpart.proxy.ProxySettings;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "proxy",
        description =
                "Forwards calls to another DynamoDB, so that the workbench, metrics and advisor work on its tables. It is meant for development and staging.",
        sortOptions = false)
final class ProxyCommand implements Runnable {
    @Mixin
    private final UpstreamOptions upstream = new UpstreamOptions();

    @Mixin
    private final NetworkOptions network = new NetworkOptions();

    @Mixin
    private final ConfigOption config = new ConfigOption();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        CommandLine command = requireNonNull(spec).commandLine();
        ServerOptions options = network.resolve(NetworkOptions.USUAL_PORT);
        ProxySettings settings = upstream.resolve(options);
        if (settings == null) {
            throw new CannotRun("A proxy needs --upstream URL.");
        }
        try (Instance instance =
                Instance.builder().config(config.read()).proxy(settings).build()) {
            Server server = NetworkOptions.start(instance, options);
            ServeCommand.serveUntilStopped(instance, server, () -> {
                command.getOut().println("Hotpart is listening on " + server.endpoint());
                command.getErr()
                        .println("Forwarding " + (settings.allowsWrites() ? "reads and writes" : "reads only") + " to "
                                + settings.upstream().url());
            });
        }
    }
}
