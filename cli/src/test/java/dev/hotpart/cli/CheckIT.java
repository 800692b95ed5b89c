package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.item;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.JsonReport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;

/**
 * The command under {@code check} is a shell that prints its endpoint and waits, while the test makes its calls for it.
 */
@Timeout(120)
class CheckIT {
    private static final String PRINT_ENDPOINT = "echo $AWS_ENDPOINT_URL_DYNAMODB; ";

    @TempDir
    Path folder;

    private Process check;
    private BufferedReader output;

    @AfterEach
    void stop() {
        check.descendants().forEach(ProcessHandle::destroyForcibly);
        check.destroyForcibly();
    }

    @Test
    void anErrorFailsACommandThatPassedAndNothingIsLeftRunning() throws IOException {
        start(
                "sleep 600 & echo $!; (sleep 600 & echo $!); " + PRINT_ENDPOINT + "read answer; echo \"heard $answer\"",
                "--output",
                "out/report.json");
        List<ProcessHandle> background = List.of(nextProcess(), nextProcess());
        dropAnUnprocessedItem();
        assertThat(finish("yes"))
                .startsWith("heard yes")
                .contains("error dropped-unprocessed: Orders")
                .doesNotContain("\033");
        assertThat(check.exitValue()).isEqualTo(1);
        assertThat(JsonReport.read(Files.readAllBytes(folder.resolve("out/report.json")))
                        .findings())
                .extracting(Finding::rule)
                .containsExactly("dropped-unprocessed");
        assertThat(background)
                .as("a zombie has no command")
                .allMatch(process -> process.info().command().isEmpty());
    }

    @Test
    void aCommandThatFailsKeepsItsStatusAndIsNotBlamedForStoppingEarly() throws IOException {
        start(PRINT_ENDPOINT + "read answer; exit 7");
        dropAnUnprocessedItem();
        assertThat(finish("")).contains("0 errors, 1 warning", "This is unconfirmed", "partial-batches");
        assertThat(check.exitValue()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({"--seed=1, 0", "--strict, 1"})
    void aNewRuleChangesTheStatusOnlyOfAStrictRun(String option, int status) throws IOException {
        start(PRINT_ENDPOINT + "read answer", "--fail-on", "warning", option);
        try (DynamoDbClient client = client()) {
            Orders.create(client);
            client.updateTimeToLive(ttl -> ttl.tableName("Orders")
                    .timeToLiveSpecification(on -> on.enabled(true).attributeName("ttl")));
            client.putItem(put -> put.tableName("Orders").item(item("pk", "a", "expiresAt", 1_900_000_000)));
        }
        String report = finish("");
        assertThat(report).contains("warning ttl-wrong-attribute");
        assertThat(report.contains("only with --strict")).isEqualTo(status == 0);
        assertThat(check.exitValue()).isEqualTo(status);
    }

    @Test
    void aSignalReachesTheCommandWhichCanStillCallWhileItCleansUp() throws IOException {
        start("trap 'stopping=1' TERM; echo ready; until [ $stopping ]; do sleep 0.1; done; " + PRINT_ENDPOINT
                + "read answer");
        assertThat(output.readLine()).isEqualTo("ready");
        check.toHandle().destroy();
        dropAnUnprocessedItem();
        assertThat(finish("")).contains("0 errors, 1 warning", "in 2 calls");
        assertThat(check.exitValue()).as("an interrupted run has not passed").isEqualTo(143);
    }

    @Test
    void aSecondSignalEndsACommandThatIgnoresTheFirst() throws IOException {
        start("trap 'echo ignored' TERM; echo $$; while :; do sleep 0.1; done");
        ProcessHandle command = nextProcess();
        check.toHandle().destroy();
        assertThat(output.readLine()).isEqualTo("ignored");
        check.toHandle().destroy();
        assertThat(check.onExit().join().exitValue()).isEqualTo(137);
        assertThat(command.isAlive()).isFalse();
    }

    @Test
    void aCommandWhoseEveryCallFailedHasNotPassed() throws IOException {
        start("echo $AWS_ENDPOINT_URL_DYNAMODB; read line");
        try (DynamoDbClient client = client()) {
            assertThatThrownBy(() -> Orders.putTwoInABatch(client)).isInstanceOf(ResourceNotFoundException.class);
        }

        finish("done");

        assertThat(check.exitValue()).isEqualTo(2);
        assertThat(folder.resolve("errors.txt")).content().contains("every call that it made failed");
    }

    @Test
    void errorsThatAResetForgotAreCountedAndTheCallsBeforeItStillCount() throws IOException {
        start(PRINT_ENDPOINT + "read answer; curl -s -X POST $HOTPART_ENDPOINT/_hotpart/reset");
        dropAnUnprocessedItem();
        assertThat(finish("")).contains("reset forgot 1 error: 1 of dropped-unprocessed");
        assertThat(check.exitValue()).isZero();
    }

    @Test
    void theCommandCanBeGivenTheTemplatesNamesForItsTables() throws IOException {
        Files.writeString(folder.resolve("template.yaml"), """
                Resources:
                  Unnamed: {Type: AWS::Serverless::SimpleTable}
                  Handler:
                    Type: AWS::Serverless::Function
                    Properties: {Environment: {Variables: {BASKETS: !Ref Unnamed}}}
                """);
        start("echo $BASKETS", "--load", "template.yaml", "--table-name", "Unnamed=baskets", "--function-env");
        assertThat(output.readLine()).isEqualTo("baskets");
    }

    private void start(String script, String... options) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Launched.home().resolve("bin/hotpart").toString(), "check", "--inject", "partial-batches");
        command.command().addAll(List.of(options));
        command.command().addAll(List.of("--", "sh", "-c", script));
        command.environment().putAll(Map.of("HOTPART_JAVA_OPTS", "-XX:TieredStopAtLevel=1", "HOTPART_CACHE", ""));
        check = command.directory(folder.toFile())
                .redirectError(folder.resolve("errors.txt").toFile())
                .start();
        output = check.inputReader(UTF_8);
    }

    private ProcessHandle nextProcess() throws IOException {
        return ProcessHandle.of(Long.parseLong(output.readLine())).orElseThrow();
    }

    private void dropAnUnprocessedItem() throws IOException {
        try (DynamoDbClient client = client()) {
            Orders.create(client);
            Orders.putTwoInABatch(client);
        }
    }

    /** For the endpoint that the command prints next. */
    private DynamoDbClient client() throws IOException {
        return DynamoDbClient.builder()
                .endpointOverride(URI.create(output.readLine()))
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
                .build();
    }

    /** Types a line, and returns all that is printed from here to the end. */
    private String finish(String typed) throws IOException {
        try (Writer keyboard = check.outputWriter(UTF_8)) {
            keyboard.write(typed + "\n");
        }
        String rest = String.join("\n", output.lines().toList());
        check.onExit().join();
        return rest;
    }
}
