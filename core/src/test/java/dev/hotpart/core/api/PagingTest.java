package dev.hotpart.core.api;

import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.testkit.Things;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

class PagingTest extends ApiTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        sk = :v | b
        sk < :v | a ab
        sk <= :v | a ab b
        sk > :v | ba c
        :v <= sk | b ba c
        sk BETWEEN :v AND :v | b
        begins_with(sk, :v) | b ba
        """)
    void aRangeReadsTheSameItemsInEitherDirection(String range, String expected) {
        instance.create(table());
        List.of("c", "a", "ba", "b", "ab").forEach(sk -> List.of("p", "q").forEach(pk -> things.put(key(pk, sk))));
        QueryRequest query = QueryRequest.builder()
                .tableName(TABLE)
                .keyConditionExpression("pk = :p AND " + range)
                .expressionAttributeValues(item(":p", "p", ":v", "b"))
                .build();
        List<String> backward = new ArrayList<>(text(
                client.query(query.copy(back -> back.scanIndexForward(false))).items(), "sk"));
        Collections.reverse(backward);
        assertThat(text(client.query(query).items(), "sk"))
                .isEqualTo(List.of(expected.split(" ")))
                .isEqualTo(backward);
    }

    @Test
    void aLimitThatLandsOnTheLastItemStillLeavesAKey() {
        instance.create(table());
        IntStream.range(0, 3).forEach(i -> things.put(key("a", "" + i)));
        QueryResponse first = things.query("pk", "a", query -> query.limit(3));
        assertThat(first.lastEvaluatedKey()).isEqualTo(key("a", "2"));
        QueryResponse second =
                things.query("pk", "a", query -> query.limit(3).exclusiveStartKey(first.lastEvaluatedKey()));
        assertThat(second.items()).isEmpty();
        assertThat(second.hasLastEvaluatedKey()).isFalse();
    }

    @Test
    void aPageEndsWithTheItemThatReachesOneMegabyte() {
        assertThat(firstPageOfAThousand(instance)).isEqualTo(512);
    }

    @Test
    void storageOverheadCanCountTowardsThePage() {
        try (EngineFixture counting = new EngineFixture(
                EngineFixture.settings().model(Model.DEFAULT.with(Setting.PAGE_COUNTS_OVERHEAD, 1)))) {
            assertThat(firstPageOfAThousand(counting)).isEqualTo(508);
        }
    }

    @Test
    void aStartKeyMustLieInsideTheRead() {
        instance.create(table());
        assertInvalid(
                () -> things.query("pk", "a", query -> query.exclusiveStartKey(key("b", "1"))),
                "outside query boundaries");
        assertInvalid(
                () -> things.query("pk", "a", query -> query.exclusiveStartKey(item("pk", "a"))),
                "starting key is invalid");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void anyPageSizeAndAnySegmentsYieldTheSameItems(int seed) {
        Random random = new Random(seed);
        instance.create(table("pk/sk:N").gsi("ByG", "g/h:N", "KEYS_ONLY").lsi("ByH", "pk/h:N", "ALL"));
        Set<Map<String, AttributeValue>> keys = new HashSet<>();
        while (keys.size() < 60) {
            Map<String, AttributeValue> key = item("pk", "p" + random.nextInt(5), "sk", random.nextInt(-20, 20));
            things.update(key, "SET g = :g, h = :h", ":g", "g" + random.nextInt(2), ":h", random.nextInt(3));
            keys.add(key);
        }
        for (String index : Arrays.asList(null, "ByG", "ByH")) {
            List<Map<String, AttributeValue>> whole = things.all(index);
            int limit = random.nextInt(1, 9);
            int segments = random.nextInt(1, 6);
            assertThat(whole).hasSize(60).doesNotHaveDuplicates();
            assertThat(IntStream.range(0, segments)
                            .boxed()
                            .flatMap(segment -> client
                                    .scanPaginator(scan -> scan.tableName(TABLE)
                                            .indexName(index)
                                            .limit(limit)
                                            .segment(segment)
                                            .totalSegments(segments))
                                    .items()
                                    .stream()))
                    .containsExactlyElementsOf(whole);
            QueryRequest query = QueryRequest.builder()
                    .tableName(TABLE)
                    .indexName(index)
                    .scanIndexForward(random.nextBoolean())
                    .keyConditionExpression("ByG".equals(index) ? "g = :v" : "pk = :v")
                    .expressionAttributeValues(item(":v", "ByG".equals(index) ? "g0" : "p0"))
                    .build();
            assertThat(client.queryPaginator(query.copy(paged -> paged.limit(limit))).items().stream())
                    .isNotEmpty()
                    .containsExactlyElementsOf(client.query(query).items());
        }
    }

    private static int firstPageOfAThousand(EngineFixture instance) {
        instance.create(table());
        Things things = new Things(instance.client());
        for (int batch = 1_000; batch < 2_000; batch += 25) {
            things.write(IntStream.range(batch, batch + 25)
                    .mapToObj(i -> Things.putRequest(sized("a", "" + i, 2_048)))
                    .toList());
        }
        QueryResponse page = things.query("pk", "a", query -> {});
        assertThat(page.lastEvaluatedKey()).isEqualTo(key("a", "" + (999 + page.count())));
        return page.count();
    }
}
