package dev.hotpart.services.scaling;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One change of capacity.
 *
 * @param sequence rises from each activity to the next
 * @param end null while it is under way
 */
record Activity(
        long sequence,
        String id,
        TargetId target,
        long units,
        String cause,
        Instant start,
        @Nullable Instant end,
        String status,
        String message) {
    static Activity begun(long sequence, String id, TargetId target, long units, String cause, Instant now) {
        return new Activity(
                sequence,
                id,
                target,
                units,
                cause,
                now,
                null,
                "InProgress",
                "Successfully set " + change(target, units) + ". Waiting for change to be fulfilled by dynamodb.");
    }

    String description() {
        return "Setting " + change(target, units) + ".";
    }

    Activity succeeded(Instant now) {
        return ended(
                now,
                "Successful",
                "Successfully set " + change(target, units) + ". Change successfully fulfilled by dynamodb.");
    }

    Activity failed(Instant now, String reason) {
        return ended(now, "Failed", "Failed to set " + change(target, units) + ". Reason: " + reason);
    }

    Activity overridden(Instant now) {
        return ended(now, "Overridden", "The target was changed before the change was fulfilled.");
    }

    private Activity ended(Instant now, String outcome, String text) {
        return new Activity(sequence, id, target, units, cause, start, now, outcome, text);
    }

    private static String change(TargetId target, long units) {
        return target.direction().name().toLowerCase(Locale.ROOT) + " capacity units to " + units;
    }
}
