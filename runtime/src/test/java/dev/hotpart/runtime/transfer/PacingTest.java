package dev.hotpart.runtime.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.engine.Behaviour;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.store.MemoryStore;
import dev.hotpart.core.time.Timeline;
import dev.hotpart.formats.item.ItemFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transfers to and from an instance in production mode, where sleeping moves the instance's clock. */
class PacingTest implements WallClock {
    @TempDir
    Path folder;

    private final Timeline timeline = Timeline.manual(Instant.EPOCH);
    private final Map<Long, Double> unitsBySecond = new TreeMap<>();
    private final List<String> refusals = new ArrayList<>();
    private long nanos;

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public void sleep(long more) {
        nanos += more;
        timeline.advance(nanos / 1_000_000 - timeline.now());
    }

    private Endpoint production(Set<Hazard> hazards) {
        DynamoDb dynamoDb = new DynamoDb(
                new Engine(
                        new Behaviour(Mode.PRODUCTION, Model.DEFAULT, hazards, 1, true, false),
                        new MemoryStore(),
                        timeline),
                call -> {});
        return new Endpoint(
                (operation, json) -> {
                    Response response = dynamoDb.handle(
                            new RawRequest("/", Map.of("X-Amz-Target", DynamoDb.TARGET_PREFIX + operation), json));
                    Refusal.in(response.status(), response.body().array()).ifPresent(refusal -> {
                        refusals.add(refusal.code());
                        throw refusal;
                    });
                    unitsBySecond.merge(
                            nanos / 1_000_000_000,
                            Endpoint.consumed(Endpoint.parse(response.body().array()))
                                    .orElse(0),
                            Double::sum);
                    return response.body().array();
                },
                this);
    }

    private static void importItems(Scratch files, Endpoint endpoint, String table, double maxUnits) {
        String items = IntStream.range(0, 1_000)
                .mapToObj(i -> "{\"id\":\"%d\",\"rank\":%d,\"pad\":\"%s\"}\n".formatted(i, i, "x".repeat(900)))
                .collect(joining());
        new Importer(endpoint, files, maxUnits, 1)
                .run(Scratch.contents(files.file("t.json", table), files.file("a.json", items)));
    }

    private static long export(Scratch files, Endpoint endpoint, double maxUnits) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Exporter(endpoint, "Things", maxUnits, files).write(ItemFormat.DYNAMODB_JSON, out);
        return out.toString(UTF_8).lines().distinct().count();
    }

    @Test
    void noSecondGoesFarOverTheLimitIndexesIncluded() throws IOException {
        Scratch files = new Scratch(folder);
        Endpoint endpoint = production(Set.of());
        importItems(files, endpoint, Scratch.THINGS, 100);
        assertThat(Collections.max(unitsBySecond.values())).isBetween(90.0, 125.0);
        assertThat(unitsBySecond.values().stream().filter(units -> units > 0).count())
                .isBetween(20L, 21L);
        unitsBySecond.clear();
        assertThat(export(files, endpoint, 20)).isEqualTo(1_000);
        assertThat(Collections.max(unitsBySecond.values())).isBetween(18.0, 25.0);
    }

    @Test
    void everyItemArrivesThroughThrottlesAndHazards() throws IOException {
        Scratch files = new Scratch(folder);
        Endpoint endpoint = production(Hazard.all());
        String units = "\"ProvisionedThroughput\": {\"ReadCapacityUnits\": 2, \"WriteCapacityUnits\": 2}";
        importItems(
                files,
                endpoint,
                Scratch.THINGS
                        .replace("\"BillingMode\": \"PAY_PER_REQUEST\"", units)
                        .replace("\"ByRank\"", "\"ByRank\", " + units),
                Double.POSITIVE_INFINITY);
        assertThat(refusals).contains("ProvisionedThroughputExceededException");
        assertThat(export(files, endpoint, Double.POSITIVE_INFINITY)).isEqualTo(1_000);
        assertThat(files.badRows).isEmpty();
    }

    @Test
    void anEndpointThatNeverRecoversIsGivenUp() {
        Endpoint down = new Endpoint(
                (operation, json) -> {
                    throw new Refusal("InternalServerError", "Down.");
                },
                this);
        assertThatThrownBy(() -> down.describe("Things")).hasMessage("Gave up after five minutes. Down.");
    }
}
