package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** The command from the distribution archive, unpacked outside the checkout, running in a process of its own. */
final class Launched implements AutoCloseable {
    static final String KEY = "alice";
    static final String SECRET = "wonderland";

    private static final Pattern ENDPOINT = Pattern.compile("https?://\\S+");
    private static Path home;

    private final Process process;
    private final CompletableFuture<String> errors;
    private URI endpoint;
    private DynamoDbClient client;

    /** @param folder where it runs, and keeps its temporary files and its cache */
    Launched(Path folder, String... arguments) throws IOException {
        this(folder, List.of(), arguments);
    }

    Launched(Path folder, List<String> javaOptions, String... arguments) throws IOException {
        ProcessBuilder command =
                new ProcessBuilder(home().resolve("bin/hotpart").toString()).directory(folder.toFile());
        command.command().addAll(List.of(arguments));
        command.environment()
                .put(
                        "HOTPART_JAVA_OPTS",
                        String.join(" ", javaOptions) + " -XX:TieredStopAtLevel=1 -Djava.io.tmpdir="
                                + Files.createDirectories(folder.resolve("tmp")));
        command.environment().putIfAbsent("HOTPART_CACHE", "");
        process = command.start();
        errors = CompletableFuture.supplyAsync(
                () -> process.errorReader(UTF_8).lines().collect(joining("\n")), task -> new Thread(task).start());
    }

    static Launched serve(Path folder, String... options) throws IOException {
        return new Launched(
                folder,
                Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                        .toArray(String[]::new));
    }

    static synchronized Path home() throws IOException {
        if (home == null) {
            Path folder = Files.createTempDirectory("hotpart archive ");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> run("rm", "-rf", folder.toString())));
            run("tar", "-xzf", System.getProperty("hotpart.archive"), "-C", folder.toString());
            home = folder.resolve("hotpart");
        }
        return home;
    }

    /** Runs another program, which must succeed, and returns what it printed. */
    static String run(String... command) {
        return run(new ProcessBuilder(command));
    }

    static String run(ProcessBuilder command) {
        try {
            Process other = command.redirectErrorStream(true).start();
            String output = new String(other.getInputStream().readAllBytes(), UTF_8);
            assertThat(other.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the server says where it listens. */
    synchronized URI endpoint() {
        if (endpoint == null) {
            String line =
                    process.inputReader(UTF_8).lines().findFirst().orElseThrow(() -> new AssertionError(errors()));
            endpoint = URI.create(
                    ENDPOINT.matcher(line).results().findFirst().orElseThrow().group());
        }
        return endpoint;
    }

    /** It does not retry. */
    synchronized DynamoDbClient client() {
        if (client == null) {
            client = connect(DynamoDbClient.builder());
        }
        return client;
    }

    DynamoDbStreamsClient streams() {
        return connect(DynamoDbStreamsClient.builder());
    }

    long pid() {
        return process.pid();
    }

    /** Waits for the process to end. */
    int status() {
        return process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
    }

    /** Waits for the process to end. */
    String errors() {
        status();
        return errors.join();
    }

    /** Sends SIGTERM. */
    int stop() {
        process.toHandle().destroy();
        return status();
    }

    /** Sends SIGKILL. */
    void kill() {
        process.toHandle().destroyForcibly();
        status();
    }

    @Override
    public void close() {
        kill();
        if (client != null) {
            client.close();
        }
    }

    private <B extends AwsClientBuilder<B, C>, C> C connect(B builder) {
        return builder.endpointOverride(endpoint())
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
                .overrideConfiguration(override -> override.retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
    }
}
