package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.junit.HotpartClock;
import dev.hotpart.junit.HotpartTest;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.bean.override.convention.TestBean;

@SpringBootTest
@HotpartTest(load = "template.yaml", endpointProperty = "shop.dynamodb.endpoint")
class BasketsTest {
    @TestBean
    private Clock clock;

    @Autowired
    private Baskets baskets;

    static Clock clock() {
        return HotpartClock.ofRunningTest();
    }

    @RepeatedTest(2)
    void eachTestStartsWithEmptyTables() {
        assertFalse(baskets.isHeld("ada"));
        baskets.hold("ada", Duration.ofHours(1));
        assertTrue(baskets.isHeld("ada"));
    }

    @Test
    @HotpartTest(manualClock = true, now = "2025-01-01T00:00:00Z")
    void aBasketExpires(Hotpart hotpart) {
        baskets.hold("ada", Duration.ofHours(1));
        assertTrue(baskets.isHeld("ada"));
        hotpart.advanceClock(Duration.ofHours(2));
        assertFalse(baskets.isHeld("ada"));
    }
}
