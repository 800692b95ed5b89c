package dev.hotpart.insight.advisor;

import static dev.hotpart.testkit.Items.b;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.n;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;

/** Rules that read names and values must not fail, or stall, on any. {@link #stop} checks that none did. */
class OddValuesTest extends AdvisorTest {
    private static final List<String> TEXTS = List.of(
            "#",
            "##/:",
            "$",
            "_",
            " ",
            "*",
            "\\",
            "9",
            "10",
            "V#9",
            "V#10",
            "9".repeat(1_000),
            "-abcd".repeat(200),
            "名前#値",
            "\uD83D\uDE00#1",
            "a@b",
            "2026-03-02",
            "7c9e6679-7425-40de-944b-e07fc1f90ae7");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void noSequenceOfCallsBreaksARule(int seed) {
        start(
                EngineFixture.settings().inject(EnumSet.allOf(Hazard.class)).seed(seed),
                table().gsi("Global", "email/g", "ALL").lsi("Local", "pk/g", "KEYS_ONLY"));
        things.expireBy("ttl", true);
        Random random = new Random(seed);
        repeat(1_000, call -> {
            at(random.nextInt(5) + 1);
            try {
                callAny(random);
            } catch (TransactionCanceledException | TransactionConflictException conflict) {
                pass(Duration.ofSeconds(1));
            }
        });
        assertThat(fixture.finalReport().findings())
                .extracting(Finding::rule)
                .contains("conflict-not-retried", "acts-on-stale-read");
    }

    private void callAny(Random random) {
        Supplier<String> text = () -> TEXTS.get(random.nextInt(TEXTS.size()));
        String pk = TEXTS.get(random.nextInt(4));
        Map<String, AttributeValue> key = key(pk, text.get());
        Map<String, AttributeValue> item = new HashMap<>(key);
        item.putAll(item("email", text.get(), "g", text.get(), "n", random.nextInt(3), text.get(), anyValue(random)));
        switch (random.nextInt(9)) {
            case 0 -> things.put(item);
            case 1 -> things.get(key, false);
            case 2 -> things.delete(key);
            case 3 -> things.update(key, "ADD n :one", ":one", 1);
            case 4 -> things.update(key, "SET stock = :any", ":any", anyValue(random));
            case 5 -> things.transact(Things.putAction(item));
            case 6 ->
                things.query(
                        "email", text.get(), query -> query.indexName("Global").scanIndexForward(false));
            case 7 ->
                things.query(
                        "pk",
                        pk,
                        query -> query.indexName("Local")
                                .projectionExpression("n")
                                .limit(1));
            default -> things.query("pk", pk, query -> {});
        }
    }

    private static Object anyValue(Random random) {
        return List.of(
                        1,
                        n("1E+125"),
                        true,
                        b(0),
                        list(),
                        list(1, "x"),
                        map("n", map()),
                        ss("x"),
                        "-abcd".repeat(20_000))
                .get(random.nextInt(9));
    }
}
