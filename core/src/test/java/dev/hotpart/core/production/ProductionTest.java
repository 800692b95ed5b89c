package dev.hotpart.core.production;

import static dev.hotpart.testkit.TableSpec.TABLE;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.table.Table;
import dev.hotpart.testkit.TableSpec;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** An instance in production mode. Most tests shrink a partition, so that a small load fills one. */
abstract class ProductionTest {
    static final Model SMALL_PARTITIONS =
            Model.DEFAULT.with(Setting.PARTITION_WRITE_UNITS, 10).with(Setting.PARTITION_READ_UNITS, 30);

    @AutoClose
    EngineFixture instance;

    DynamoDbClient client;
    Things things;

    void start(Model model, TableSpec table) {
        instance = new EngineFixture(EngineFixture.production().model(model));
        client = instance.client();
        things = new Things(client);
        instance.create(table);
    }

    int partitions() {
        Engine engine = instance.engine();
        Table table = engine.catalog().tables("").get(TABLE);
        return engine.capacity().limiter(table, table).partitionStarts().size();
    }

    EvenLoad spreadWrites(int perSecond, int seconds) {
        return EvenLoad.ofPuts(instance, perSecond, seconds, i -> Map.of("pk", "p" + i, "sk", "s"));
    }

    void advance(Setting duration) {
        instance.advance(Duration.ofMillis(Model.DEFAULT.whole(duration)));
    }
}
