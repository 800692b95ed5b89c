package dev.hotpart.core.api;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.testkit.Things;
import org.junit.jupiter.api.AutoClose;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** An instance in instant mode, with no tables yet. */
abstract class ApiTest {
    @AutoClose
    final EngineFixture instance = new EngineFixture();

    final DynamoDbClient client = instance.client();
    final Things things = new Things(client);
}
