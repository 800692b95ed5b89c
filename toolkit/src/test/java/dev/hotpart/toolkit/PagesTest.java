package dev.hotpart.toolkit;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.text;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.toolkit.World.allPages;
import static dev.hotpart.toolkit.World.itemsOf;
import static dev.hotpart.toolkit.World.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.embedded.Usage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.Select;

class PagesTest {
    private static final QueryRequest OPEN = QueryRequest.builder()
            .tableName(TABLE)
            .keyConditionExpression("pk = :pk")
            .filterExpression("isOpen = :open")
            .expressionAttributeValues(item(":pk", "ada", ":open", true))
            .limit(5)
            .build();

    @AutoClose
    private final World world = new World(table());

    @Test
    void fillsEveryPageButTheLastUnderEveryHazard() {
        World.underEveryHazard(table(), hazardous -> {
            List<Map<String, AttributeValue>> orders = orders(24, i -> i < 6 || i > 12);
            hazardous.fill(orders);
            Pages reader = hazardous.pages();
            List<Page> pages = allPages(cursor -> reader.query(OPEN, cursor));
            assertThat(pages).extracting(page -> page.items().size()).containsExactly(5, 5, 5, 2);
            assertThat(itemsOf(pages))
                    .isEqualTo(orders.stream()
                            .filter(order -> order.get("isOpen").bool())
                            .toList());
        });
    }

    @Test
    void endsWithoutAnEmptyPage() {
        world.fill(orders(10, i -> true));
        assertThat(allPages(cursor -> world.pages().query(OPEN, cursor))).hasSize(2);
    }

    @Test
    void findsRareItemsInFewCalls() {
        world.fill(orders(1_000, i -> i == 999));
        Usage usage = world.hotpart.measure(
                () -> assertThat(world.pages().query(OPEN, "").items()).hasSize(1));
        assertThat(usage.calls("Query")).isLessThan(7);
    }

    @Test
    void stopsAtTheCapAndResumesPastWhatItRead() {
        world.fill(numbered(
                300, i -> key("ada", "order" + (1_000 + i), "isOpen", i % 140 == 0, "pad", "x".repeat(2_000))));
        List<Page> pages = new ArrayList<>();
        Usage usage = world.hotpart.measure(() -> pages.addAll(
                allPages(cursor -> world.pages().withMaxReadUnits(10).query(OPEN, cursor))));
        assertThat(text(itemsOf(pages), "sk")).containsExactly("order1000", "order1140", "order1280");
        assertThat(pages)
                .hasSizeBetween(7, 10)
                .allSatisfy(page -> assertThat(page.readUnits()).isLessThanOrEqualTo(10.5));
        assertThat(pages.stream().mapToDouble(Page::readUnits).sum()).isEqualTo(usage.readUnits());
    }

    @Test
    void pagesBackwardsThroughAProjectionWithoutKeys() {
        world.fill(numbered(12, i -> key("ada", "order" + (1_000 + i), "isOpen", true, "n", i)));
        QueryRequest request =
                OPEN.copy(query -> query.projectionExpression("n").scanIndexForward(false));
        assertThat(itemsOf(allPages(cursor -> world.pages().query(request, cursor))))
                .isEqualTo(numbered(12, i -> item("n", 11 - i)));
    }

    @Test
    void aCursorRefusesEveryAlteration() {
        world.fill(orders(10, i -> true));
        Pages pages = world.pages();
        String cursor = pages.query(OPEN, null).cursor();
        assertThat(cursor).matches("[\\w-]{40,150}");

        List<String> altered = new ArrayList<>(List.of(
                "%%%", "null", cursor + "AAAA", cursor.substring(0, 20), cursor.substring(0, cursor.length() - 4)));
        byte[] bytes = Base64.getUrlDecoder().decode(cursor);
        for (int i = 0; i < bytes.length; i++) {
            byte[] flipped = bytes.clone();
            flipped[i] ^= 1;
            altered.add(Base64.getUrlEncoder().encodeToString(flipped));
        }
        assertThat(altered)
                .allSatisfy(bad ->
                        assertThatThrownBy(() -> pages.query(OPEN, bad)).isInstanceOf(InvalidCursorException.class));
    }

    @Test
    void aCursorServesOnlyItsOwnQueryAndSecret() {
        world.fill(orders(10, i -> true));
        String cursor = world.pages().query(OPEN, null).cursor();
        assertThat(List.of(
                        OPEN.copy(query -> query.expressionAttributeValues(item(":pk", "bob", ":open", true))),
                        OPEN.copy(query -> query.scanIndexForward(false)),
                        OPEN.copy(query -> query.tableName("Other")),
                        OPEN.copy(query -> query.indexName("Other"))))
                .allSatisfy(other -> assertThatThrownBy(() -> world.pages().query(other, cursor))
                        .isInstanceOf(InvalidCursorException.class));
        assertThatThrownBy(() -> Pages.of(world.dynamo, new byte[16]).query(OPEN, cursor))
                .isInstanceOf(InvalidCursorException.class);
        assertThat(world.pages()
                        .query(OPEN.copy(query -> query.limit(2)), cursor)
                        .items())
                .hasSize(2);
    }

    @Test
    void namesWhatIsWrongWithARequest() {
        Pages pages = world.pages();
        assertThatThrownBy(() -> pages.query(OPEN.copy(query -> query.limit(null)), null))
                .hasMessageContaining("Limit");
        assertThatThrownBy(() -> pages.query(OPEN.copy(query -> query.exclusiveStartKey(key("a", "b"))), null))
                .hasMessageContaining("cursor");
        assertThatThrownBy(() -> pages.query(OPEN.copy(query -> query.select(Select.COUNT)), null))
                .hasMessageContaining("COUNT");
        assertThatThrownBy(() -> pages.query(OPEN.copy(query -> query.indexName("Nope")), null))
                .hasMessageContaining("no index named Nope");
        assertThatThrownBy(() -> pages.queryShards(OPEN, ":open", Shards.of(2), null))
                .hasMessageContaining(":open");
        assertThatThrownBy(() -> Pages.of(world.dynamo, new byte[15])).hasMessageContaining("16 bytes");
    }

    private static List<Map<String, AttributeValue>> orders(int count, IntPredicate open) {
        return numbered(count, i -> key("ada", "order" + (1_000 + i), "isOpen", open.test(i)));
    }
}
