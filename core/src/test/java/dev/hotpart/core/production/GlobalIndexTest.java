package dev.hotpart.core.production;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.hotpart.core.fixture.EvenLoad;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingReason;

class GlobalIndexTest extends ProductionTest {
    @Test
    void aGsiLagsWhileStrongReadsOfTheTableAndAnLsiNeverDo() {
        start(Model.DEFAULT, table().gsi("ByG", "g", "ALL").lsi("ByL", "pk/g", "ALL"));
        things.put(key("a", "1", "g", "x"));
        assertThat(things.all("ByG")).isEmpty();
        assertThat(things.get(key("a", "1"))).isNotEmpty();
        assertThat(things.query("pk", "a", query -> query.indexName("ByL").consistentRead(true))
                        .items())
                .hasSize(1);
        advance(Setting.INDEX_LAG_MAX);
        things.delete(key("a", "1"));
        assertThat(things.all("ByG")).hasSize(1);
        advance(Setting.INDEX_LAG_MAX);
        assertThat(things.all("ByG")).isEmpty();
    }

    @Test
    void aGsiKeyedOnOneTopicThrottlesWritesToItsTable() {
        start(Model.DEFAULT, table().provisioned(1, 10_000).gsi("ByTopic", "topic/sk", "KEYS_ONLY"));
        IntFunction<Map<String, String>> message =
                i -> Map.of("pk", "message" + i, "sk", "" + (1_000_000 + i), "topic", "orders");
        assertThat(EvenLoad.ofPuts(instance, 2_000, 10, message).throttled())
                .as("while the backlog builds")
                .isZero();
        EvenLoad pushedBack = EvenLoad.ofPuts(instance, 2_000, 11, i -> message.apply(20_000 + i));
        assertThat(pushedBack.throttled()).isCloseTo(10_000, within(10));
        assertThat(pushedBack.reasons()).containsExactly("IndexWriteKeyRangeThroughputExceeded");
        assertThat(spreadWrites(2_000, 1).throttled())
                .as("writes that miss the index")
                .isZero();
    }

    @Test
    void anUnderProvisionedGsiFallsBehindAndThenPushesBack() {
        start(
                Model.DEFAULT.with(Setting.TABLE_BURST, 1_000),
                table().provisioned(1_000, 1_000).indexesProvisioned(1_000, 1).gsi("ByG", "g", "KEYS_ONLY"));
        IntStream.range(0, 11).forEach(i -> things.put(key("p" + i, "1", "g", "g" + i)));
        ProvisionedThroughputExceededException refusal = catchThrowableOfType(
                ProvisionedThroughputExceededException.class, () -> things.put(key("a", "1", "g", "x")));
        assertThat(refusal).hasMessageContaining("one or more global secondary indexes");
        assertThat(refusal.throttlingReasons())
                .containsExactly(ThrottlingReason.builder()
                        .reason("IndexWriteProvisionedThroughputExceeded")
                        .resource(things.describe().tableArn() + "/index/ByG")
                        .build());
        instance.advance(Duration.ofMillis(4_500));
        assertThat(things.all("ByG")).hasSize(6);
        instance.advance(Duration.ofSeconds(6));
        assertThat(things.all("ByG")).hasSize(11);
    }

    @Test
    void aGsiIsReadFromItsOwnCapacity() {
        start(
                Model.DEFAULT.with(Setting.TABLE_BURST, 1_000),
                table().provisioned(100, 100).indexesProvisioned(1, 100).gsi("ByG", "g", "ALL"));
        things.all("ByG");
        things.all("ByG");
        assertThat(catchThrowableOfType(ProvisionedThroughputExceededException.class, () -> things.all("ByG"))
                        .throttlingReasons())
                .extracting(ThrottlingReason::reason)
                .containsExactly("IndexReadProvisionedThroughputExceeded");
        assertThat(things.all(null)).isEmpty();
    }
}
