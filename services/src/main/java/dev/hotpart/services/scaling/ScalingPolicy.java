package dev.hotpart.services.scaling;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Target tracking. A setting that was left out is null, since descriptions leave it out too. Cooldowns are in seconds.
 */
record ScalingPolicy(
        String name,
        String uuid,
        Instant created,
        double targetPercent,
        @Nullable Long scaleOutCooldown,
        @Nullable Long scaleInCooldown,
        @Nullable Boolean disableScaleIn) {
    boolean scalesIn() {
        return !Boolean.TRUE.equals(disableScaleIn);
    }
}
