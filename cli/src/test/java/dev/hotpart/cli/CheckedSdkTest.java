package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.formats.definition.TemplateEnvironment;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** Where the real SDK would send a call, and as whom, in the environment that {@code check} gives. Nothing is sent. */
class CheckedSdkTest {
    private static final String SERVER = "http://127.0.0.1:8200";

    private static final String PROFILES = """
            [default]
            aws_access_key_id = DEFAULT
            aws_secret_access_key = dummy
            ignore_configured_endpoint_urls = true

            [profile staging]
            aws_access_key_id = STAGING
            aws_secret_access_key = dummy
            ignore_configured_endpoint_urls = true
            use_dualstack_endpoint = true
            use_fips_endpoint = true
            account_id_endpoint_mode = required
            endpoint_discovery_enabled = true
            endpoint_url = http://127.0.0.1:8201
            services = elsewhere

            [services elsewhere]
            dynamodb =
              endpoint_url = http://127.0.0.1:8202
            dynamodb_streams =
              endpoint_url = http://127.0.0.1:8203
            """;

    @TempDir
    Path folder;

    @Test
    void aKeptProfileGivesItsKeysAndNothingElse() throws IOException {
        assertThat(calls(Map.of("AWS_PROFILE", "staging"), "--keep-credentials"))
                .contains("tables: " + SERVER + " as STAGING", "streams: " + SERVER + " as STAGING");
    }

    @Test
    void noVariableOrSystemPropertyLeadsAway() throws IOException {
        assertThat(
                        calls(
                                Map.of(
                                        "AWS_PROFILE", "staging",
                                        "AWS_REGION", "us-east-1-fips",
                                        "AWS_ENDPOINT_URL", "http://127.0.0.1:8201",
                                        "AWS_ENDPOINT_URL_DYNAMODB", "http://127.0.0.1:8202",
                                        "AWS_USE_DUALSTACK_ENDPOINT", "true",
                                        "AWS_USE_FIPS_ENDPOINT", "true",
                                        "JAVA_TOOL_OPTIONS",
                                                "-Daws.endpointUrlDynamoDb=http://127.0.0.1:8203 -Daws.accessKeyId=PROPERTY -Daws.secretAccessKey=dummy -Daws.sessionToken=dummy",
                                        "JDK_JAVA_OPTIONS",
                                                "\"-Daws.useFipsEndpoint=true\" -Daws.endpointUrl=http://127.0.0.1:8204",
                                        "_JAVA_OPTIONS",
                                                "-Daws.ignoreConfiguredEndpointUrls=true -Daws.endpointUrlDynamoDbStreams=http://127.0.0.1:8205")))
                .contains("tables: " + SERVER + " as hotpart", "streams: " + SERVER + " as hotpart");
    }

    private String calls(Map<String, String> inherited, String... options) throws IOException {
        Map<String, String> environment = new HashMap<>(inherited);
        environment.put(
                "AWS_CONFIG_FILE",
                Files.writeString(folder.resolve("config"), PROFILES).toString());
        environment.put("AWS_SHARED_CREDENTIALS_FILE", folder.resolve("absent").toString());
        environment.put("AWS_EC2_METADATA_DISABLED", "true");
        CommandLine.populateCommand(new EnvironmentOptions(), options)
                .apply(environment, URI.create(SERVER), "token", TemplateEnvironment.EMPTY);
        return Forked.of(environment, Application.class.getName()).output();
    }

    /** Stops each call once it is signed, before any connection is made. */
    static final class Application implements ExecutionInterceptor {
        public static void main(String[] arguments) {
            print(
                    "tables",
                    () -> DynamoDbClient.builder()
                            .overrideConfiguration(client -> client.addExecutionInterceptor(new Application()))
                            .build()
                            .listTables());
            print(
                    "streams",
                    () -> DynamoDbStreamsClient.builder()
                            .overrideConfiguration(client -> client.addExecutionInterceptor(new Application()))
                            .build()
                            .listStreams());
        }

        private static void print(String service, Runnable call) {
            try {
                call.run();
            } catch (RuntimeException stopped) {
                System.out.println(service + ": " + stopped.getMessage());
            }
        }

        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            SdkHttpRequest request = context.httpRequest();
            String key = request.firstMatchingHeader("Authorization")
                    .orElseThrow()
                    .replaceFirst(".*Credential=(\\w+).*", "$1");
            throw new IllegalStateException(
                    request.protocol() + "://" + request.host() + ":" + request.port() + " as " + key);
        }
    }
}
