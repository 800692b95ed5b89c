package dev.hotpart.embedded.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.call.Call;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.embedded.Hotpart;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** A Hotpart on a manual clock, with real SDK clients wired to it. */
public final class Instance implements AutoCloseable {
    public static final Instant START = Instant.parse("2026-03-02T00:10:00Z");

    private final Hotpart hotpart;
    private final DynamoDbClient client;
    private final AtomicReference<Call> lastCall = new AtomicReference<>();

    public Instance() {
        this(Hotpart.builder());
    }

    public Instance(Hotpart.Builder builder) {
        this(builder, START);
    }

    public Instance(Hotpart.Builder builder, Instant start) {
        hotpart = builder.manualClock(start).onCall(lastCall::set).build();
        client = client("test", Region.US_EAST_1);
    }

    public static Instance production() {
        return production(Model.DEFAULT);
    }

    public static Instance production(Model model) {
        return new Instance(Hotpart.builder().mode(Mode.PRODUCTION).model(model).seed(1));
    }

    public Hotpart hotpart() {
        return hotpart;
    }

    /** A client that does not retry, so that a test sees each reply. */
    public DynamoDbClient client() {
        return client;
    }

    public DynamoDbClient client(String accessKey, Region region) {
        return wire(DynamoDbClient.builder(), accessKey, region, AwsRetryStrategy.doNotRetry());
    }

    /** A client with the SDK's standard retries, less the waiting. */
    public DynamoDbClient retryingClient() {
        RetryStrategy prompt = AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .backoffStrategy(BackoffStrategy.retryImmediately())
                .throttlingBackoffStrategy(BackoffStrategy.retryImmediately())
                .build();
        return wire(DynamoDbClient.builder(), "test", Region.US_EAST_1, prompt);
    }

    public DynamoDbStreamsClient streams() {
        return wire(DynamoDbStreamsClient.builder(), "test", Region.US_EAST_1, AwsRetryStrategy.doNotRetry());
    }

    /** Creates a table, and lets enough time pass for it to be active in any mode. */
    public void create(TableSpec table) {
        client.createTable(table.request());
        advance(Duration.ofMillis(Model.DEFAULT.whole(Setting.CREATE_TABLE_TIME)));
    }

    public void advance(Duration duration) {
        hotpart.advanceClock(duration);
    }

    public Call lastCall() {
        return lastCall.get();
    }

    /** A reply as it is on the wire. */
    public record Raw(int status, String body) {}

    /** For what no SDK would send, and for loads too large to marshal call by call. */
    public Raw raw(String operation, String json) {
        Response response = hotpart.handle(
                new RawRequest("/", Map.of("X-Amz-Target", "DynamoDB_20120810." + operation), json.getBytes(UTF_8)));
        return new Raw(response.status(), new String(response.body().array(), UTF_8));
    }

    @Override
    public void close() {
        client.close();
        hotpart.close();
    }

    public <B extends AwsClientBuilder<B, C>, C> C wire(B builder, String accessKey) {
        return wire(builder, accessKey, Region.US_EAST_1, AwsRetryStrategy.doNotRetry());
    }

    private <B extends AwsClientBuilder<B, C>, C> C wire(
            B builder, String accessKey, Region region, RetryStrategy retries) {
        return hotpart.connect(builder)
                .region(region)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, "secret")))
                .overrideConfiguration(override -> override.retryStrategy(retries))
                .build();
    }
}
