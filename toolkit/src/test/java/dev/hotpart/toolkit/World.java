package dev.hotpart.toolkit;

import static dev.hotpart.testkit.TableSpec.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.testkit.TableSpec;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One instance on a manual clock, with one table. */
final class World implements AutoCloseable {
    static final byte[] SECRET = "sixteen or more bytes".getBytes(UTF_8);

    final Hotpart hotpart;
    final DynamoDbClient dynamo;

    World(TableSpec table) {
        this(Hotpart.builder(), table);
    }

    World(Hotpart.Builder builder, TableSpec table) {
        hotpart = builder.manualClock().build();
        dynamo = hotpart.client();
        dynamo.createTable(table.request());
        settle();
    }

    /** Runs a test under every hazard on 100 seeds. The advisor must find no error and no warning. */
    static void underEveryHazard(TableSpec table, Consumer<World> test) {
        for (int seed = 0; seed < 100; seed++) {
            try (World world = new World(
                    Hotpart.builder().inject(EnumSet.allOf(Hazard.class)).seed(seed), table)) {
                test.accept(world);
                world.hotpart.assertNoFindings(Severity.WARNING);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Failed with seed " + seed, e);
            }
        }
    }

    /** Pauses on the instance's clock, and not in real time. */
    BackoffStrategy backoff() {
        return attempt -> {
            hotpart.advanceClock(Retries.DEFAULT.backoff().computeDelay(attempt));
            return Duration.ZERO;
        };
    }

    Batches batches() {
        return Batches.of(dynamo, TABLE).withRetries(10, backoff());
    }

    OptimisticWrites writes() {
        return writes(dynamo);
    }

    OptimisticWrites writes(DynamoDbClient client) {
        return OptimisticWrites.of(client, TABLE).withRetries(10, backoff());
    }

    Pages pages() {
        return Pages.of(dynamo, SECRET);
    }

    /** A client that lets something happen each time it has had a reply, before it reads it or retries. */
    DynamoDbClient clientThatAfterEachReply(BiConsumer<SdkRequest, Integer> action) {
        return hotpart.connect(DynamoDbClient.builder()
                        .overrideConfiguration(override -> override.addExecutionInterceptor(new ExecutionInterceptor() {
                            @Override
                            public void afterTransmission(
                                    Context.AfterTransmission context, ExecutionAttributes attributes) {
                                action.accept(
                                        context.request(),
                                        context.httpResponse().statusCode());
                            }
                        })))
                .build();
    }

    /** Lets tables become active and indexes catch up. */
    void settle() {
        hotpart.advanceClock(Duration.ofMinutes(1));
    }

    void fill(List<Map<String, AttributeValue>> items) {
        batches().put(items);
        settle();
    }

    Map<String, AttributeValue> stored(Map<String, AttributeValue> key) {
        return dynamo.getItem(get -> get.tableName(TABLE).key(key).consistentRead(true))
                .item();
    }

    List<Map<String, AttributeValue>> everything() {
        return dynamo.scanPaginator(scan -> scan.tableName(TABLE).consistentRead(true)).items().stream()
                .toList();
    }

    static List<Page> allPages(Function<String, Page> read) {
        return Stream.iterate(
                        read.apply(null),
                        Objects::nonNull,
                        page -> page.cursor() == null ? null : read.apply(page.cursor()))
                .toList();
    }

    static List<Map<String, AttributeValue>> itemsOf(List<Page> pages) {
        return pages.stream().flatMap(page -> page.items().stream()).toList();
    }

    static <T> List<T> numbered(int count, IntFunction<T> make) {
        return IntStream.range(0, count).mapToObj(make).toList();
    }

    @Override
    public void close() {
        hotpart.close();
    }
}
