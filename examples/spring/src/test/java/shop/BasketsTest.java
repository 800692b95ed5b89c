package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.junit.HotpartTest;
import java.time.Duration;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
@HotpartTest(load = "template.yaml", endpointProperty = "shop.dynamodb.endpoint")
class BasketsTest {
    @Autowired
    private Baskets baskets;

    @RepeatedTest(2)
    void eachTestStartsWithEmptyTables(Hotpart hotpart) {
        assertFalse(baskets.isHeld("ada"));
        baskets.hold("ada", hotpart.now().plus(Duration.ofHours(1)));
        assertTrue(baskets.isHeld("ada"));
    }

    @Test
    @HotpartTest(manualClock = true)
    void aBasketExpires(Hotpart hotpart) {
        baskets.hold("ada", hotpart.now().plus(Duration.ofHours(1)));
        assertTrue(baskets.isHeld("ada"));
        hotpart.advanceClock(Duration.ofHours(2));
        assertFalse(baskets.isHeld("ada"));
    }
}
