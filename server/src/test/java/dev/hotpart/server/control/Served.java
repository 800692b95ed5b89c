package dev.hotpart.server.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.time.Timeline;
import dev.hotpart.insight.report.JsonReport;
import dev.hotpart.insight.report.Report;
import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.InstanceBuilder;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import dev.hotpart.testkit.Clients;
import dev.hotpart.testkit.TableSpec;
import dev.hotpart.testkit.Things;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server with the usual table, and the ways in which a test runner talks to it. */
final class Served implements AutoCloseable {
    record Reply(int status, String text) {
        JsonNode json() {
            return JsonMapper.shared().readTree(text);
        }

        Report report() {
            assertThat(status).as(text).isEqualTo(200);
            return JsonReport.read(text.getBytes(UTF_8));
        }

        String message() {
            return json().get("message").asString();
        }
    }

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Timeline realTime = Timeline.manual(Instant.EPOCH);
    final Instance instance;
    private final Server server;
    private final SdkHttpClient sockets = UrlConnectionHttpClient.create();

    Served(InstanceBuilder builder) {
        instance = builder.manualClock(EngineFixture.START)
                .realTime(realTime)
                .seed(7)
                .build();
        try {
            server = Server.start(instance, ServerOptions.onFreeLoopbackPort().withLoadToken("secret"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Served with(TableSpec table) {
        Served served = new Served(Instance.builder());
        served.asKey("any").client().createTable(table.request());
        return served;
    }

    /** @param json may have single quotes */
    Reply ask(String method, String route, String json) {
        HttpRequest request = HttpRequest.newBuilder(server.endpoint().resolve("/_hotpart/" + route))
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
                .build();
        HttpResponse<String> reply =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        return new Reply(reply.statusCode(), reply.body());
    }

    String open(String options) {
        Reply reply = ask("POST", "sandboxes", "{" + options + "}");
        assertThat(reply.status()).as(reply.text()).isEqualTo(201);
        return reply.json().get("id").asString();
    }

    Reply end(String sandbox) {
        return ask("DELETE", "sandboxes/" + sandbox, "");
    }

    void advance(String sandbox, Duration duration) {
        assertThat(ask("POST", "sandboxes/" + sandbox + "/clock", "{'advanceMillis': " + duration.toMillis() + "}")
                        .status())
                .isEqualTo(200);
    }

    Report report() {
        return ask("GET", "report?final=true", "").report();
    }

    Things in(String sandbox) {
        return asKey("any", "x-hotpart-sandbox", sandbox);
    }

    Things at(String sandbox, String callSite) {
        return asKey("any", "x-hotpart-sandbox", sandbox, "x-hotpart-call-site", callSite);
    }

    Things asTest(String sandbox) {
        return asKey("any", "x-hotpart-sandbox", sandbox, "x-hotpart-caller", "test");
    }

    /** @param headers names and values in turn */
    Things asKey(String accessKey, String... headers) {
        return new Things(connect(DynamoDbClient.builder(), accessKey, headers));
    }

    <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C connect(
            B builder, String accessKey, String... headers) {
        return builder.httpClient(sockets)
                .endpointOverride(server.endpoint())
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, "secret")))
                .overrideConfiguration(override -> {
                    override.retryStrategy(Clients.standardRetries());
                    for (int i = 0; i < headers.length; i += 2) {
                        override.putHeader(headers[i], headers[i + 1]);
                    }
                })
                .build();
    }

    @Override
    public void close() {
        server.close();
        instance.close();
    }
}
