package shop;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.springframework.stereotype.Repository;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

@Repository
public class Baskets {
    private final DynamoDbClient dynamo;
    private final Clock clock;

    Baskets(DynamoDbClient dynamo, Clock clock) {
        this.dynamo = dynamo;
        this.clock = clock;
    }

    public void hold(String customer, Duration duration) {
        Instant until = clock.instant().plus(duration);
        dynamo.putItem(put -> put.tableName("Shop")
                .item(Map.of(
                        "pk", fromS(customer),
                        "sk", fromS("BASKET"),
                        "expiresAt", fromN(Long.toString(until.getEpochSecond())))));
    }

    public boolean isHeld(String customer) {
        return dynamo.getItem(get -> get.tableName("Shop")
                        .key(Map.of("pk", fromS(customer), "sk", fromS("BASKET")))
                        .consistentRead(true))
                .hasItem();
    }
}
