package dev.hotpart.cli;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.runtime.Instance;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import dev.hotpart.server.Tls;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the server listens, and for whom. */
final class NetworkOptions {
    static final int USUAL_PORT = 8000;

    private static final int MAX_PORT = 65_535;

    @Option(
            names = {"--port", "-port"},
            paramLabel = "N",
            description = "Default: 8000. 0 picks a free port.")
    private @Nullable Integer port;

    @Option(names = "--host", paramLabel = "HOST", description = "Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    @Option(
            names = "--credentials",
            paramLabel = "FILE",
            description = "An AWS credentials file. Only requests signed with one of its keys are answered.")
    private @Nullable Path credentials;

    @Option(
            names = "--no-auth",
            description = "Allows a host other than loopback, where anyone who can reach it can use it.")
    private boolean noAuth;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Serves HTTPS with this certificate chain, in PEM.")
    private @Nullable Path certificates;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's key, in PEM (PKCS#8).")
    private @Nullable Path tlsKey;

    @Option(
            names = "--allow-host",
            split = ",",
            paramLabel = "NAME",
            description = "More names by which a server without credentials may be called.")
    private List<String> hostNames = List.of();

    @Option(
            names = "-cors",
            split = ",",
            paramLabel = "ORIGIN",
            description = "Web pages that may call, or *. Default: none.")
    private List<String> corsOrigins = List.of();

    Server start(Instance instance, int defaultPort) {
        return start(instance, resolve(defaultPort));
    }

    /** Checks the options and reads the files that they name. */
    ServerOptions resolve(int defaultPort) {
        int chosen = requireNonNullElse(port, defaultPort);
        if (chosen < 0 || chosen > MAX_PORT) {
            throw new CannotRun("The port must be from 0 to " + MAX_PORT + ", not " + chosen + ".");
        }
        InetSocketAddress address = new InetSocketAddress(host, chosen);
        if (address.isUnresolved()) {
            throw new CannotRun("There is no host named '" + host + "'.");
        }
        if (noAuth && credentials != null) {
            throw new CannotRun("--credentials and --no-auth contradict each other; leave one out.");
        }
        if (!address.getAddress().isLoopbackAddress() && !noAuth && credentials == null) {
            throw new CannotRun("On " + host + ", anyone who can reach this machine could read and change the data. "
                    + "Add --credentials FILE to keep them out, or --no-auth if that is what you want.");
        }
        return new ServerOptions(
                address,
                origins(),
                hostNames,
                credentials == null ? List.of() : CredentialsFile.read(credentials),
                tls());
    }

    static Server start(Instance instance, ServerOptions options) {
        try {
            return Server.start(instance, options);
        } catch (IOException e) {
            String host = options.address().getHostString();
            int port = options.address().getPort();
            boolean busy =
                    e instanceof BindException && String.valueOf(e.getMessage()).contains("in use");
            throw new CannotRun(
                    busy
                            ? "Port " + port + " is already in use on " + host
                                    + ". Stop what holds it, or choose another with --port."
                            : "Cannot listen on " + host + ":" + port + ": " + e.getMessage() + ".");
        }
    }

    /** As browsers send them: in lower case, with no slash at the end. */
    private List<String> origins() {
        List<String> origins = new ArrayList<>();
        for (String given : corsOrigins) {
            String origin = given.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", "");
            if (!origin.matches("\\*|null|[a-z][a-z0-9+.-]*://[^/*]+")) {
                throw new CannotRun("-cors takes * or origins such as http://localhost:3000, not '" + given + "'.");
            }
            origins.add(origin);
        }
        return origins;
    }

    private @Nullable Tls tls() {
        if (certificates == null && tlsKey == null) {
            return null;
        }
        if (certificates == null || tlsKey == null) {
            throw new CannotRun("--tls-cert and --tls-key go together; give both.");
        }
        for (Path file : List.of(certificates, tlsKey)) {
            if (!Files.isReadable(file)) {
                throw new CannotRun("There is no file named " + file + " that this user may read.");
            }
        }
        try {
            return new Tls(certificates, tlsKey);
        } catch (IOException e) {
            throw new CannotRun(
                    "Cannot serve HTTPS: " + e.getMessage() + ". Both files must be in PEM, and the key unencrypted "
                            + "PKCS#8, as 'openssl pkcs8 -topk8 -nocrypt' writes it.");
        }
    }
}
