package dev.hotpart.junit;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.embedded.Hotpart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.endpoints.DynamoDbEndpointProvider;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** What each call says of its line and its maker. */
@HotpartTest(
        load = "things.yaml",
        spareTestCalls = true,
        manualClock = true,
        seed = 1,
        failOn = HotpartTest.FailOn.NEVER)
class AttributionTest {
    private static final String SOURCES = "src/test/java/dev/hotpart/junit/";

    private final SentHeaders sent = new SentHeaders();
    private Hotpart hotpart;
    private DynamoDbClient dynamo;
    private DynamoDbAsyncClient async;

    @BeforeEach
    void setUp(Hotpart given) {
        hotpart = given;
        dynamo = hotpart.connect(sent.watch(DynamoDbClient.builder())).build();
        async = hotpart.connect(sent.watch(DynamoDbAsyncClient.builder())).build();
        Stream.of("a", "b", "c")
                .forEach(pk ->
                        hotpart.client().putItem(put -> put.tableName(TABLE).item(key(pk, "s"))));
    }

    @AfterEach
    void close() {
        dynamo.close();
        async.close();
    }

    @Test
    void theApplicationsCallsNameItsLines() {
        Shop.get(dynamo);
        Shop.getEnhanced(DynamoDbEnhancedClient.builder().dynamoDbClient(dynamo).build());
        Shop.getLater(async).join();
        Shop.getInAPool(dynamo).join();
        assertThat(sent.take())
                .containsExactly(
                        "application " + inShop("get"),
                        "application " + inShop("enhanced"),
                        "application " + inShop("later"),
                        "application " + inShop("pool"));
    }

    @Test
    @SuppressWarnings("UnicodeInCode")
    void theFrameIsSentTooAndIsEncoded() {
        Shop.größe(dynamo);
        assertThat(sent.values("x-hotpart-frame"))
                .containsExactly("dev.hotpart.junit.Shop.gr%C3%B6%C3%9Fe("
                        + inShop("not ASCII").replace(SOURCES, "") + ")");
        assertThat(hotpart.report().patterns())
                .anySatisfy(pattern -> assertThat(pattern.callSite()).startsWith("dev.hotpart.junit.Shop.größe("));
    }

    @Test
    void laterPagesHaveTheFirstOnesLine() {
        assertThat(Shop.count(dynamo)).isEqualTo(3);
        assertThat(sent.take()).hasSize(4).containsOnly("application " + inShop("pages"));
        Shop.readAllLater(async).join();
        assertThat(sent.take()).hasSize(4).containsOnly("application " + inShop("async pages"));
    }

    @Test
    void laterBatchesHaveTheFirstOnesLine() {
        hotpart.inject(Hazard.PARTIAL_BATCHES);
        Shop.putBothLater(async).join();
        assertThat(sent.take()).hasSizeGreaterThan(1).containsOnly("application " + inShop("first batch"));
        Shop.getBothLater(DynamoDbEnhancedAsyncClient.builder()
                        .dynamoDbClient(async)
                        .build())
                .join();
        assertThat(sent.take()).hasSizeGreaterThan(1).containsOnly("application " + inShop("async batch"));
    }

    @Test
    void whatTheTestClassAsksOfTheSdkIsItsOwn() {
        DynamoDbEnhancedClient enhanced =
                DynamoDbEnhancedClient.builder().dynamoDbClient(dynamo).build();
        dynamo.getItem(get -> get.tableName(TABLE).key(key("a", "s"))); // own
        async.getItem(Shop.GET).join(); // own async
        enhanced.table(TABLE, Samples.SCHEMA).getItem(Shop.keyOf("a")); // own enhanced
        CompletableFuture.supplyAsync(() -> dynamo.getItem(Shop.GET)).join(); // own pool
        assertThat(sent.take())
                .containsExactly(
                        "test " + here("own"),
                        "test " + here("own async"),
                        "test " + here("own enhanced"),
                        "test " + here("own pool"));
    }

    @Test
    void whatTheApplicationReturnsUnreadIsNotTheTests() {
        Shop.pages(dynamo).iterator().next(); // reads pages
        assertThat(Shop.getLazily(dynamo).toList()).hasSize(1); // reads a stream
        assertThat(sent.take())
                .containsExactly("application " + here("reads pages"), "application " + here("reads a stream"));
    }

    @Test
    void aKeyFromTheTestDoesNotMakeTheNextPageTheTests() {
        Shop.readOn(dynamo, dynamo.scan(Shop.ONE_AT_A_TIME).lastEvaluatedKey()); // first page
        assertThat(sent.take()).containsExactly("test " + here("first page"), "application " + inShop("read on"));
    }

    @Test
    void aHelperIsTheTestsOnlyInsideDirect() {
        hotpart.direct(() -> {
            hotpart.direct(() -> Shop.get(dynamo));
            Shop.get(dynamo);
        });
        assertThat(sent.take()).hasSize(2).containsOnly("test " + inShop("get"));
        hotpart.direct(() -> Shop.readAllLater(async)).join();
        assertThat(sent.take()).hasSize(4).containsOnly("test " + inShop("async pages"));
        assertThatThrownBy(() -> hotpart.direct(() -> Files.readString(Path.of("absent"))))
                .isInstanceOf(IOException.class);
        Shop.get(dynamo);
        assertThat(sent.take()).containsExactly("application " + inShop("get"));
    }

    @Test
    void aClientBuiltElsewhereIsAttributedOverHttp(@HotpartEndpoint URI endpoint) {
        try (DynamoDbClient own = at(endpoint, DynamoDbClient.builder()).build();
                DynamoDbStreamsClient streams =
                        at(endpoint, DynamoDbStreamsClient.builder()).build()) {
            Shop.count(own);
            assertThat(sent.take()).hasSize(4).containsOnly("application " + inShop("pages"));
            streams.listStreams(); // streams
            assertThat(sent.take()).containsExactly("test " + here("streams"));
        }
    }

    @Test
    void aRequestForAnyOtherEndpointIsLeftAlone(@HotpartEndpoint URI endpoint) throws IOException {
        try (OtherServer other = new OtherServer();
                DynamoDbClient overridden =
                        at(other.endpoint(), DynamoDbClient.builder()).build();
                DynamoDbClient redirected = at(endpoint, DynamoDbClient.builder())
                        .endpointProvider(parameters -> DynamoDbEndpointProvider.defaultProvider()
                                .resolveEndpoint(parameters.toBuilder()
                                        .endpoint(other.endpoint().toString())
                                        .build()))
                        .build()) {
            Shop.get(overridden);
            Shop.get(redirected);
            assertThat(other.headerNames())
                    .hasSize(2)
                    .allSatisfy(names ->
                            assertThat(names).contains("x-amz-target").noneMatch(name -> name.contains("hotpart")));
        }
    }

    @Nested
    class InHooks {
        @BeforeEach
        @AfterEach
        void everyCallIsTheTests() {
            Shop.get(dynamo);
            Shop.getInAPool(dynamo).join();
            assertThat(sent.take()).containsExactly("test " + inShop("get"), "test " + inShop("pool"));
        }

        @Test
        void butNotBetweenThem() {
            Shop.get(dynamo);
            dynamo.getItem(Shop.GET); // nested
            assertThat(sent.take()).containsExactly("application " + inShop("get"), "test " + here("nested"));
        }
    }

    @Test
    void withoutTheSettingNoCallNamesItsMaker() {
        try (Hotpart plain = Hotpart.builder().build();
                DynamoDbClient client =
                        plain.connect(sent.watch(DynamoDbClient.builder())).build()) {
            client.listTables(); // plain
            assertThat(sent.take()).containsExactly("- " + here("plain"));
            assertThatThrownBy(() -> plain.direct(() -> {})).hasMessageContaining("spareTestCalls");
        }
    }

    private <B extends AwsClientBuilder<B, ?>> B at(URI endpoint, B builder) {
        return sent.watch(builder)
                .endpointOverride(endpoint)
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create("any", "any"));
    }

    private static String inShop(String comment) {
        return lineOf("Shop.java", comment);
    }

    private static String here(String comment) {
        return lineOf("AttributionTest.java", comment);
    }

    private static String lineOf(String file, String comment) {
        try {
            List<String> lines = Files.readAllLines(Path.of(SOURCES + file));
            int index = IntStream.range(0, lines.size())
                    .filter(i -> lines.get(i).endsWith("// " + comment))
                    .findFirst()
                    .orElseThrow();
            return SOURCES + file + ":" + (index + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
