package dev.hotpart.cli;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Quantities;
import dev.hotpart.runtime.transfer.Endpoint;
import dev.hotpart.runtime.transfer.Refusal;
import dev.hotpart.runtime.transfer.WallClock;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which DynamoDB to move items to or from, and how hard to use it. */
final class EndpointOptions {
    @Option(
            names = {"--endpoint", "--endpoint-url"},
            required = true,
            paramLabel = "URL",
            description = "Such as http://localhost:8000 or https://dynamodb.eu-west-1.amazonaws.com.")
    private String url = "";

    @Option(
            names = "--region",
            paramLabel = "REGION",
            description = "Default: the one in the URL, or in the environment or profile, or us-east-1.")
    private @Nullable String region;

    @Option(
            names = "--max-units",
            paramLabel = "N",
            description = "Uses at most this many capacity units a second, indexes included. Default: no limit.")
    private @Nullable String maxUnits;

    double maxUnits() {
        if (maxUnits == null) {
            return Double.POSITIVE_INFINITY;
        }
        Long units = Quantities.count(maxUnits.replaceFirst("/s$", ""));
        if (units == null || units < 1) {
            throw new CannotRun("--max-units must be a whole number from 1, not " + BadFile.quoted(maxUnits) + ".");
        }
        return units.doubleValue();
    }

    /** Runs work against the endpoint. This is the first that these commands load of the AWS SDK. */
    void use(Consumer<Endpoint> work) {
        try (SignedTransport transport = new SignedTransport(parse("--endpoint", url), region)) {
            work.accept(new Endpoint(transport, WallClock.SYSTEM));
        } catch (Refusal refusal) {
            throw new CannotRun(refusal.describe());
        }
    }

    static URI parse(String option, String url) {
        try {
            URI uri = new URI(url.strip());
            if (uri.getHost() != null
                    && uri.getPort() <= 0xFFFF
                    && List.of("http", "https")
                            .contains(String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT))) {
                return uri;
            }
        } catch (URISyntaxException malformed) {
            // Refused below.
        }
        throw new CannotRun(option + " must be a URL such as http://localhost:8000, not " + BadFile.quoted(url) + ".");
    }
}
