package dev.hotpart.server;

import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.testkit.Things;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/** Calls on a server that can give one of them 6 MB, as if its heap were very small. */
class CallMemoryTest {
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final int ITEMS = 30;

    @AutoClose
    final InstanceFixture fixture = new InstanceFixture();

    @AutoClose
    Server server;

    @AutoClose
    DynamoDbClient client;

    Things things;

    @BeforeEach
    void start() throws IOException {
        fixture.create(table().provisioned(40_000, 40_000));
        server = Server.start(
                Routes.of(fixture.instance(), ServerOptions.onFreeLoopbackPort()),
                ServerOptions.onFreeLoopbackPort(),
                new Limits(10, 1 << 20, 8 << 20, LONG, LONG, LONG));
        client = DynamoDbClient.builder()
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "secret")))
                .endpointOverride(server.endpoint())
                .build();
        things = new Things(client);
    }

    @Test
    void aBatchLeavesUnprocessedWhatItHasNoRoomFor() {
        keys().forEach(key ->
                new Things(fixture.client()).put(sized(key.get("pk").s(), "1", 400_000)));

        BatchGetItemResponse first = things.getAll(keys(), true);

        assertThat(first.responses().get(TABLE)).hasSize(15);
        assertThat(first.unprocessedKeys().get(TABLE).keys()).hasSize(15);
    }

    @Test
    void aPageEndsEarlyAndNoItemIsMissed() {
        putDenseItems();

        List<ScanResponse> pages =
                client.scanPaginator(scan -> scan.tableName(TABLE).projectionExpression("pk")).stream()
                        .toList();

        assertThat(fixture.client()
                        .scan(scan -> scan.tableName(TABLE).projectionExpression("pk"))
                        .count())
                .isEqualTo(ITEMS);
        assertThat(pages).hasSizeGreaterThan(1);
        assertThat(pages.stream().flatMap(page -> page.items().stream()))
                .hasSize(ITEMS)
                .doesNotHaveDuplicates();
    }

    @Test
    void aTransactionThatCannotFitIsRefusedWhole() {
        putDenseItems();

        assertInvalid(
                () -> things.transact(keys().stream()
                        .map(key -> Things.updateAction(key, "SET mark = :m", ":m", 1))
                        .toArray(TransactWriteItem[]::new)),
                "of memory that Hotpart can give to one call");

        assertThat(fixture.client()
                        .scan(scan -> scan.tableName(TABLE).filterExpression("attribute_exists(mark)"))
                        .count())
                .isZero();
    }

    /** Each is 12 KB by DynamoDB's count, and many times that once parsed. */
    private void putDenseItems() {
        AttributeValue numbers = AttributeValue.fromL(Collections.nCopies(4_000, n("1")));
        keys().forEach(key -> new Things(fixture.client()).put(key(key.get("pk").s(), "1", "numbers", numbers)));
    }

    private static List<Map<String, AttributeValue>> keys() {
        return IntStream.range(0, ITEMS).mapToObj(i -> key("k" + i, "1")).toList();
    }
}
