package dev.hotpart.core.capacity;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Watches one direction of one partition, minute by minute, for a split that would help.
 *
 * <p>A cut is chosen from one minute's keys and must also divide the next minute's. That one test is why a single item
 * is never split, and neither is a rising sort key, whose new writes all land beyond any cut.
 */
final class Heat {
    private static final long MINUTE = 60_000;
    private static final int SAMPLES = 128;
    private static final double LEAST_USEFUL_SHARE = 0.1;

    private record Sample(Position position, double units) {}

    private final double hotUnitsAMinute;
    private final long splitAfterMillis;
    private final SplittableRandom reservoir = new SplittableRandom(0);
    private List<Sample> lastMinute = List.of();
    private List<Sample> thisMinute = new ArrayList<>(0);
    private long minuteEnd = Long.MIN_VALUE / 2;
    private double units;
    private long calls;
    private long hotMillis;

    Heat(double limit, Model model) {
        this.hotUnitsAMinute = limit * 60 * model.get(Setting.SPLIT_FOR_HEAT_ABOVE);
        this.splitAfterMillis = model.whole(Setting.SPLIT_FOR_HEAT_AFTER);
    }

    /** Returns where to cut the partition, if the time has come and a cut would help. */
    @Nullable
    Position record(Position position, double spent, long now) {
        Position cut = now >= minuteEnd ? closeMinute(now) : null;
        add(position, spent);
        return cut;
    }

    /** As above, for steady flows. Only the end of a long interval is looked at, unless it is hot. */
    @Nullable
    Position record(List<Flow> flows, double unitsPerSecond, long from, long to) {
        long remembered = unitsPerSecond * 60 > hotUnitsAMinute ? splitAfterMillis + 3 * MINUTE : MINUTE;
        for (long at = Math.max(from, to - remembered); at < to; at = minuteEnd) {
            Position cut = at >= minuteEnd ? closeMinute(at) : null;
            if (cut != null) {
                return cut;
            }
            double seconds = (Math.min(to, minuteEnd) - at) / 1_000.0;
            for (Flow flow : flows) {
                add(flow.position(), flow.unitsPerSecond() * seconds);
            }
        }
        // Single calls would see a split from the start of the next minute. Closing the minute now gives flows the
        // same.
        return to == minuteEnd ? closeMinute(to) : null;
    }

    private void add(Position position, double spent) {
        units += spent;
        if (hotMillis > 0) {
            long slot = ++calls <= SAMPLES ? -1 : reservoir.nextLong(calls);
            if (slot < 0) {
                thisMinute.add(new Sample(position, spent));
            } else if (slot < SAMPLES) {
                thisMinute.set((int) slot, new Sample(position, spent));
            }
        }
    }

    private @Nullable Position closeMinute(long now) {
        boolean unbroken = now < minuteEnd + MINUTE;
        hotMillis = unbroken && units > hotUnitsAMinute ? hotMillis + MINUTE : 0;
        Position cut = hotMillis >= splitAfterMillis ? usefulCut() : null;
        minuteEnd = (unbroken ? minuteEnd : now) + MINUTE;
        lastMinute = thisMinute;
        thisMinute = new ArrayList<>(0);
        units = 0;
        calls = 0;
        return cut;
    }

    private @Nullable Position usefulCut() {
        return lastMinute.stream()
                .map(Sample::position)
                .max(Comparator.comparingDouble(this::lastingShare))
                .filter(cut -> lastingShare(cut) >= LEAST_USEFUL_SHARE)
                .orElse(null);
    }

    private double lastingShare(Position cut) {
        return Math.min(smallerShare(lastMinute, cut), smallerShare(thisMinute, cut));
    }

    private static double smallerShare(List<Sample> samples, Position cut) {
        double below = 0;
        double total = 0;
        for (Sample sample : samples) {
            total += sample.units();
            below += sample.position().compareTo(cut) < 0 ? sample.units() : 0;
        }
        return total == 0 ? 0 : Math.min(below, total - below) / total;
    }
}
