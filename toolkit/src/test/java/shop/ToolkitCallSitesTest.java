package shop;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.ScriptedFault;
import dev.hotpart.toolkit.Batches;
import dev.hotpart.toolkit.Page;
import dev.hotpart.toolkit.Pages;
import dev.hotpart.toolkit.Shards;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** It is outside the toolkit's package, whose frames are passed over as a library's. */
class ToolkitCallSitesTest {
    @AutoClose
    private final Hotpart hotpart =
            Hotpart.builder().manualClock().seed(1).spareTestCalls(true).build();

    @AutoClose
    private final DynamoDbClient dynamo =
            hotpart.connect(DynamoDbClient.builder()).build();

    @BeforeEach
    void createTable() {
        hotpart.client().createTable(table().request());
    }

    @Test
    void everyBatchHasTheCallersLine() {
        hotpart.inject(Hazard.PARTIAL_BATCHES);
        Batches.of(dynamo, TABLE).put(List.of(key("a", "s"), key("b", "s")));
        assertAllCameFrom("BatchWriteItem", 2, "everyBatchHasTheCallersLine");
    }

    @Test
    void readsInThePoolHaveTheCallersLine() {
        readShards();
        assertAllCameFrom("Query", 4, "readShards");
    }

    @Test
    void readsInThePoolAreTheTestsInsideDirect() {
        hotpart.script(ScriptedFault.error("AccessDeniedException").on("Query").always());
        assertThat(hotpart.direct(this::readShards).items()).isEmpty();
    }

    private Page readShards() {
        QueryRequest query = QueryRequest.builder()
                .tableName(TABLE)
                .keyConditionExpression("pk = :pk")
                .expressionAttributeValues(item(":pk", "a"))
                .limit(10)
                .build();
        return Pages.of(dynamo, new byte[16]).queryShards(query, ":pk", Shards.of(4), null);
    }

    private void assertAllCameFrom(String operation, long calls, String method) {
        assertThat(hotpart.report().patterns())
                .filteredOn(pattern -> pattern.operation().equals(operation))
                .singleElement()
                .satisfies(pattern -> {
                    assertThat(pattern.callSite()).startsWith("shop.ToolkitCallSitesTest." + method + "(");
                    assertThat(pattern.sources()).singleElement().satisfies(source -> {
                        assertThat(source.file()).isEqualTo("src/test/java/shop/ToolkitCallSitesTest.java");
                        assertThat(source.count()).isEqualTo(calls);
                    });
                });
    }
}
