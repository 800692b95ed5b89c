package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.embedded.ScriptedFault;
import dev.hotpart.junit.HotpartTest;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Hazards strike the application, and spare what the test does to arrange and assert. */
@HotpartTest(load = "template.yaml", injectAll = true, manualClock = true, spareTestCalls = true)
class ImportTest {
    @RepeatedTest(5)
    void everyOrderIsStored(DynamoDbClient dynamo, Hotpart hotpart) {
        new Shop(dynamo, new byte[16]).importOrders("ada", List.of("1", "2", "3"));
        assertEquals(3, hotpart.client().scan(scan -> scan.tableName("Shop")).count());
    }

    @Test
    void anImportedOrderCannotBePlacedAgain(DynamoDbClient dynamo, Hotpart hotpart) {
        Shop shop = new Shop(dynamo, new byte[16]);
        hotpart.script(ScriptedFault.throttle());
        hotpart.direct(() -> shop.importOrders("ada", List.of("1")));
        assertFalse(shop.place("ada", "1"));
    }
}
