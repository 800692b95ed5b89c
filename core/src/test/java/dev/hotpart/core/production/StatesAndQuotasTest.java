package dev.hotpart.core.production;

import static dev.hotpart.testkit.Failures.assertFails;
import static dev.hotpart.testkit.Failures.assertInvalid;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.addGsi;
import static dev.hotpart.testkit.TableSpec.table;
import static dev.hotpart.testkit.TableSpec.throughput;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;

class StatesAndQuotasTest extends ProductionTest {
    @ParameterizedTest
    @EnumSource(Mode.class)
    void aTableAndItsIndexesTakeTimeToChange(Mode mode) {
        instance = new EngineFixture(EngineFixture.settings().mode(mode).delayTransientStatuses(mode == Mode.INSTANT));
        client = instance.client();
        things = new Things(client);
        assertThat(client.createTable(table().request()).tableDescription().tableStatus())
                .isEqualTo(TableStatus.CREATING);
        assertFails(() -> things.put(key("a", "1")), "ResourceNotFoundException", "not found");
        advance(Setting.CREATE_TABLE_TIME);
        things.put(key("a", "1", "g", "x"));

        assertThat(client.updateTable(addGsi("ByG", "g", "ALL"))
                        .tableDescription()
                        .globalSecondaryIndexes()
                        .get(0)
                        .backfilling())
                .isTrue();
        assertInvalid(() -> things.all("ByG"), "backfilling");
        assertFails(
                () -> client.deleteTable(delete -> delete.tableName(TABLE)), "ResourceInUseException", "still in use");
        things.put(key("a", "2", "g", "x"));
        advance(Setting.BACKFILL_TIME);
        assertThat(things.all("ByG")).hasSize(2);

        client.deleteTable(delete -> delete.tableName(TABLE));
        assertThat(things.describe().tableStatus()).isEqualTo(TableStatus.DELETING);
        advance(Setting.DELETE_TABLE_TIME);
        assertThat(client.listTables().tableNames()).isEmpty();
    }

    @Test
    void anUpdateServesTheOldRateUntilItIsDone() {
        start(Model.DEFAULT.with(Setting.TABLE_BURST, 1_000), table().provisioned(1, 10));
        client.updateTable(update -> update.tableName(TABLE).provisionedThroughput(throughput(1, 100)));
        assertThat(things.describe().tableStatus()).isEqualTo(TableStatus.UPDATING);
        assertThat(spreadWrites(50, 20).throttledShare()).isCloseTo(0.8, within(0.02));
        assertThat(spreadWrites(50, 5).throttled()).isLessThanOrEqualTo(1);
    }

    @Test
    void fourDecreasesADayAreFreeAndThenThereIsOneAnHour() {
        start(Model.DEFAULT, table().provisioned(100, 100));
        List.of(90, 80, 70, 60).forEach(this::provision);
        assertFails(() -> provision(50), "LimitExceededException", "decreases are limited within a given UTC day");
        provision(65);
        instance.advance(Duration.ofHours(1));
        provision(50);
        assertThat(things.describe().provisionedThroughput().numberOfDecreasesToday())
                .isEqualTo(5);
        assertFails(() -> provision(40), "LimitExceededException", "decreases are limited");
        instance.advance(Duration.ofHours(23));
        List.of(40, 30).forEach(this::provision);
    }

    @Test
    void aTableBecomesOnDemandAtMostFourTimesADay() {
        start(Model.DEFAULT, table().provisioned(1, 1));
        for (int i = 0; i < 4; i++) {
            becomeOnDemand();
            provision(1);
        }
        assertFails(this::becomeOnDemand, "LimitExceededException", "PayPerRequest mode are limited");
        instance.advance(Duration.ofDays(1));
        becomeOnDemand();
    }

    @Test
    void tablesAndAccountsHaveQuotas() {
        start(Model.DEFAULT.with(Setting.ACCOUNT_QUOTA_TABLES, 3), table().provisioned(1, 40_000));
        assertFails(() -> provision(40_001), "LimitExceededException", "per table maximum");
        instance.create(table().named("Second").provisioned(1, 40_000));
        assertFails(
                () -> instance.create(table().named("Third").provisioned(1, 1)),
                "LimitExceededException",
                "exceeded for the account");
        instance.create(table().named("Third"));
        assertFails(() -> instance.create(table().named("Fourth")), "LimitExceededException", "limit of 3 tables");
    }

    @Test
    void expiredItemsGoOverTwoDaysForFreeAndTheSettingRestsForAnHour() {
        start(Model.DEFAULT.with(Setting.TABLE_BURST, 1_000), table().provisioned(1_000, 200));
        things.expireBy("until", true);
        assertInvalid(() -> things.expireBy("until", false), "modified multiple times");
        IntStream.range(0, 200)
                .forEach(i ->
                        things.put(key("p" + i, "1", "until", instance.now().getEpochSecond())));
        instance.advance(Duration.ofHours(24));
        assertThat(things.all(null)).hasSizeBetween(75, 125);
        instance.advance(Duration.ofHours(24));
        assertThat(things.all(null)).isEmpty();
        things.write(IntStream.range(0, 25)
                .mapToObj(i -> Things.putRequest(sized("p" + i, "1", 8_000)))
                .toList());
        assertThat(things.all(null)).hasSize(25);
    }

    private void provision(int writes) {
        client.updateTable(update -> update.tableName(TABLE)
                .billingMode(BillingMode.PROVISIONED)
                .provisionedThroughput(throughput(1, writes)));
        advance(Setting.UPDATE_TABLE_TIME);
    }

    private void becomeOnDemand() {
        client.updateTable(update -> update.tableName(TABLE).billingMode(BillingMode.PAY_PER_REQUEST));
        advance(Setting.UPDATE_TABLE_TIME);
    }
}
