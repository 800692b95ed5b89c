package dev.hotpart.core.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class TargetTrackingTest {
    private static final TargetTracking.Policy POLICY = TargetTracking.Policy.of(5, 200, 0.7);
    private static final TargetTracking.Policy WITH_COOLDOWNS =
            new TargetTracking.Policy(5, 2_000, 0.7, 900_000, 1_800_000, true);
    private TargetTracking tracking = new TargetTracking(POLICY, Model.DEFAULT);
    private long provisioned = 100;
    private long now;

    @Test
    void theAlarmsSitAtTheTargetAndTwentyPointsUnder() {
        assertThat(POLICY.highThreshold(100)).isEqualTo(4_200);
        assertThat(POLICY.lowThreshold(100)).isEqualTo(3_000);
    }

    @Test
    void twoBusyMinutesScaleOutThreeMinutesLaterAndOnlyOnce() {
        assertThat(run(4, 90, true)).containsExactly(new TargetTracking.Decision(100, 129, 5 * 60_000));
    }

    @Test
    void aSingleBusyMinuteChangesNothing() {
        assertThat(run(1, 90, true)).isEmpty();
        assertThat(run(30, 60, true)).isEmpty();
    }

    @Test
    void fifteenQuietMinutesScaleInOnceADecreaseIsAllowed() {
        assertThat(run(14, 14, true)).isEmpty();
        assertThat(run(1, 14, false)).isEmpty();
        assertThat(run(1, 14, true)).extracting(TargetTracking.Decision::to).containsExactly(20L);
    }

    @Test
    void capacityStaysWithinItsBounds() {
        assertThat(run(2, 1_000, true)).extracting(TargetTracking.Decision::to).containsExactly(200L);
        assertThat(run(15, 0, true)).extracting(TargetTracking.Decision::to).containsExactly(5L);
    }

    @Test
    void aLargerScaleOutWaitsForTheLastToTakeEffectButNotForItsCooldown() {
        tracking = new TargetTracking(WITH_COOLDOWNS, Model.DEFAULT);
        assertThat(run(2, 90, true)).hasSize(1);
        assertThat(run(2, 900, true)).isEmpty();
        provisioned = 129;
        assertThat(run(1, 900, true)).containsExactly(new TargetTracking.Decision(129, 1_286, 8 * 60_000));
    }

    @Test
    void aScaleOutThatIsNoLargerWaitsForTheCooldown() {
        tracking = new TargetTracking(WITH_COOLDOWNS, Model.DEFAULT);
        assertThat(run(19, 90, true)).hasSize(1);
        assertThat(run(1, 90, true)).containsExactly(new TargetTracking.Decision(100, 129, 23 * 60_000));
    }

    @Test
    void aScaleInCooldownHoldsBackAFurtherScaleInButNoScaleOut() {
        tracking = new TargetTracking(WITH_COOLDOWNS, Model.DEFAULT);
        assertThat(run(15, 28, true)).extracting(TargetTracking.Decision::to).containsExactly(40L);
        provisioned = 40;
        assertThat(run(25, 7, true)).isEmpty();
        assertThat(run(2, 35, true)).extracting(TargetTracking.Decision::to).containsExactly(50L);
    }

    private List<TargetTracking.Decision> run(int minutes, double unitsASecond, boolean mayDecrease) {
        List<TargetTracking.Decision> decisions = new ArrayList<>();
        for (int i = 0; i < minutes; i++) {
            now += 60_000;
            decisions.add(tracking.afterMinute(now, unitsASecond * 60, provisioned, mayDecrease));
        }
        return decisions.stream().filter(Objects::nonNull).toList();
    }
}
