package dev.hotpart.server;

import static dev.hotpart.server.Wire.request;
import static dev.hotpart.testkit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.runtime.Instance;
import dev.hotpart.server.Wire.Reply;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignRequest;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The AWS SDK does the signing. */
class SignatureTest {
    private static final AwsCredentials ALICE = AwsBasicCredentials.create("alice", "s3cr3t/+é");
    private static final String BODY = "{\"Limit\":10}";

    @AutoClose
    static Instance instance;

    @AutoClose
    static Server server;

    @BeforeAll
    static void start() throws IOException {
        instance = Instance.builder().manualClock(Instant.EPOCH).build();
        server = Server.start(
                instance,
                ServerOptions.onFreeLoopbackPort()
                        .withKeys(List.of(
                                new AccessKey("alice", ALICE.secretAccessKey(), null),
                                new AccessKey("temporary", "secret", "token"))));
    }

    @Test
    void acceptsTheSdkWhateverTheInstancesClockSays() {
        assertThat(listTables(ALICE)).isEmpty();
        assertThat(listTables(AwsSessionCredentials.create("temporary", "secret", "token")))
                .isEmpty();
    }

    @Test
    void refusesWrongCredentials() {
        assertFails(
                () -> listTables(AwsBasicCredentials.create("alice", "guess")),
                "InvalidSignatureException",
                "does not match the signature you provided");
        assertFails(
                () -> listTables(AwsBasicCredentials.create("stranger", "guess")),
                "UnrecognizedClientException",
                "security token");
        assertFails(
                () -> listTables(AwsBasicCredentials.create("temporary", "secret")),
                "UnrecognizedClientException",
                "security token");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"Limit\":10 | \"Limit\":11 | does not match the signature",
                "ListTables | DescribeLimits | does not match the signature",
                "POST / | POST /?more=1 | does not match the signature",
                "POST / | POST /other | does not match the signature",
                "Host: localhost | Host: elsewhere | does not match the signature",
                "/eu-west-1/ | /us-east-1/ | does not match the signature",
                "Credential=alice/2 | Credential=alice/1 | Date in Credential scope",
                "aws4_request | aws5_request | valid terminator",
                "/dynamodb/ | / | exactly 5 slash-delimited",
                "HMAC-SHA256 | HMAC-MD5 | Unsupported AWS",
                ";host; | ; | :authority",
                ";host; | ;host;Host; | only once",
                ";x-amz-target | ;accept | X-Amz-Target",
                "X-Amz-Date: 2 | X-Amz-Date: x | ISO-8601",
                "Authorization | Other | MissingAuthenticationTokenException"
            })
    void refusesARequestThatWasChangedAfterSigning(String original, String changed, String message) throws IOException {
        String signed = signedCall(Duration.ZERO);
        assertThat(Wire.once(server, signed).status()).isEqualTo(200);

        Reply reply = Wire.once(server, signed.replace(original, changed));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body()).contains("com.amazon.coral.service#", message);
    }

    @ParameterizedTest
    @CsvSource({"-14, TableNames", "14, TableNames", "-16, Signature expired", "16, Signature not yet current"})
    void allowsFifteenMinutesOfSkewAndTellsTheTimeBeyondThat(int minutes, String expected) throws IOException {
        Reply reply = Wire.once(server, signedCall(Duration.ofMinutes(minutes)));

        assertThat(reply.body()).contains(expected);
        assertThat(reply.headers().containsKey("Date")).isEqualTo(Math.abs(minutes) > 15);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"GET /_hotpart/clock", "POST /_hotpart/faults", "GET /_hotpart/report", "POST /_hotpart/health"})
    void guardsTheOtherRoutes(String route) throws IOException {
        Reply reply = Wire.once(server, request(route, ""));

        assertThat(reply.status()).isEqualTo(403);
        assertThat(reply.body()).contains("MissingAuthenticationToken");
    }

    @Test
    void leavesHealthOpen() throws IOException {
        assertThat(Wire.once(server, request("GET /_hotpart/health", "")).status())
                .isEqualTo(200);
        assertThat(Wire.once(server, request("GET /", "")).status()).isEqualTo(200);
    }

    @Test
    void readsPathsQueriesAndHeadersAsTheSignerDoes() throws IOException {
        SdkHttpRequest.Builder awkward = to(SdkHttpMethod.GET, "/_hotpart/a%20b~c")
                .putRawQueryParameter("b", List.of("2 *~/+é", "1"))
                .putRawQueryParameter("a-", "x;y")
                .putRawQueryParameter("a", "")
                .putHeader("X-Spaced", List.of("two   words", "again"));

        assertThat(Wire.once(server, sign(awkward, "", Duration.ZERO, signing -> {}))
                        .status())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({"-50, 200", "-70, 403"})
    void aPresignedAddressHoldsForAsLongAsItSays(int minutes, int status) throws IOException {
        String presigned = sign(
                to(SdkHttpMethod.GET, "/_hotpart/clock"),
                "",
                Duration.ofMinutes(minutes),
                signing -> signing.putProperty(AwsV4HttpSigner.AUTH_LOCATION, AwsV4HttpSigner.AuthLocation.QUERY_STRING)
                        .putProperty(AwsV4HttpSigner.EXPIRATION_DURATION, Duration.ofHours(1)));

        assertThat(Wire.once(server, presigned).status()).isEqualTo(status);
    }

    private static List<String> listTables(AwsCredentials credentials) {
        try (DynamoDbClient client = DynamoDbClient.builder()
                .endpointOverride(server.endpoint())
                .region(Region.EU_WEST_1)
                .credentialsProvider(StaticCredentialsProvider.create(credentials))
                .build()) {
            return client.listTables().tableNames();
        }
    }

    private static String signedCall(Duration skew) {
        return sign(
                to(SdkHttpMethod.POST, "/")
                        .putHeader("X-Amz-Target", "DynamoDB_20120810.ListTables")
                        .putHeader("Content-Type", "application/x-amz-json-1.0"),
                BODY,
                skew,
                signing -> {});
    }

    private static SdkHttpRequest.Builder to(SdkHttpMethod method, String path) {
        return SdkHttpRequest.builder()
                .method(method)
                .protocol("http")
                .host("localhost")
                .port(8000)
                .encodedPath(path);
    }

    private static String sign(
            SdkHttpRequest.Builder unsigned, String body, Duration skew, Consumer<SignRequest.Builder<?>> more) {
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> more.accept(signing.identity(ALICE)
                        .request(unsigned.build())
                        .payload(ContentStreamProvider.fromUtf8String(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "dynamodb")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "eu-west-1")
                        .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, Clock.offset(Clock.systemUTC(), skew))))
                .request();
        return request(
                signed.method() + " " + signed.encodedPath()
                        + signed.encodedQueryParameters()
                                .map(query -> "?" + query)
                                .orElse(""),
                body,
                signed.headers().entrySet().stream()
                        .flatMap(header -> header.getValue().stream().map(value -> header.getKey() + ": " + value))
                        .toArray(String[]::new));
    }
}
