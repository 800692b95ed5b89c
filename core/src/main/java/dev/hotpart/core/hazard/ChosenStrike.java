package dev.hotpart.core.hazard;

import org.jspecify.annotations.Nullable;

/**
 * The one hazard that is to strike, and the one call.
 *
 * @param call its {@linkplain Exposure#call number}, or 0 if it is named
 * @param name its {@linkplain Exposure#name name}, or null if it is numbered
 */
public record ChosenStrike(
        Hazard hazard, long call, @Nullable String name) {
    boolean isAimedAt(long number, String called) {
        return name == null ? call == number : name.equals(called);
    }
}
