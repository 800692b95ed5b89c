package dev.hotpart.cli;

import dev.hotpart.proxy.ProxySettings;
import dev.hotpart.server.ServerOptions;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn a server into a proxy. */
final class UpstreamOptions {
    private static final long LEAST_SAMPLE_UNITS = 50;

    @Option(
            names = "--upstream",
            paramLabel = "URL",
            description =
                    "The DynamoDB to forward to, such as https://dynamodb.eu-west-1.amazonaws.com. Calls are signed with your AWS credentials.")
    private @Nullable String url;

    @Option(
            names = "--region",
            paramLabel = "REGION",
            description =
                    "The upstream's. Default: the one in its URL, or in the environment or profile, or us-east-1.")
    private @Nullable String region;

    @Option(
            names = "--allow-writes",
            description = "Forwards calls that change items and tables too. Otherwise they are refused.")
    private boolean allowsWrites;

    @Option(
            names = "--sample-units",
            paramLabel = "N",
            description =
                    "Lets the advisor spend up to N read units on each table, once, to see its stored items. Default: none.")
    private long sampleUnits;

    /** Null if there is no upstream. */
    @Nullable
    ProxySettings resolve(ServerOptions server) {
        if (url == null) {
            if (region != null || allowsWrites || sampleUnits != 0) {
                throw new CannotRun("--region, --allow-writes and --sample-units need --upstream URL.");
            }
            return null;
        }
        if (sampleUnits != 0 && sampleUnits < LEAST_SAMPLE_UNITS) {
            throw new CannotRun(
                    "--sample-units must be at least " + LEAST_SAMPLE_UNITS + ", which is what one item can cost.");
        }
        URI uri = EndpointOptions.parse("--upstream", url);
        if (Signing.isLoopback(uri) && uri.getPort() == server.address().getPort()) {
            throw new CannotRun("The proxy would forward to itself. Give it another port with --port.");
        }
        return new ProxySettings(new HttpUpstream(uri, region), allowsWrites, sampleUnits);
    }
}
