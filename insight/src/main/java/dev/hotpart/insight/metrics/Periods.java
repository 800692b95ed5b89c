package dev.hotpart.insight.metrics;

import static dev.hotpart.insight.metrics.Minutes.MINUTE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers minutes into the periods of one query. */
final class Periods {
    private final long origin;
    private final long start;
    private final long end;
    private final long period;
    private final @Nullable Datapoint[] datapoints;
    private final BitSet minutesTaken = new BitSet();

    /** Periods are counted from {@code from}, and hold only the minutes from {@code start} to before {@code end}. */
    Periods(long from, long start, long end, long period) {
        this.origin = from + Minutes.floor(start - from, period);
        this.start = start;
        this.end = end;
        this.period = period;
        this.datapoints = new Datapoint[(int) ((end - origin) / period) + 1];
    }

    void add(Datapoint minute) {
        take(minute.time()).add(minute);
    }

    /** Adds a sample at each multiple of the step within a range, except in minutes that already have one. */
    void fill(long from, long to, long step, long value) {
        for (long time = Minutes.ceiling(Math.max(from, start), step); time < Math.min(to, end); time += step) {
            if (!minutesTaken.get(number(time))) {
                take(time).add((double) value);
            }
        }
    }

    List<Datapoint> withData() {
        return Arrays.stream(datapoints).filter(Objects::nonNull).toList();
    }

    private Datapoint take(long minute) {
        minutesTaken.set(number(minute));
        int index = (int) ((minute - origin) / period);
        Datapoint datapoint = datapoints[index];
        if (datapoint == null) {
            datapoint = new Datapoint(origin + index * period);
            datapoints[index] = datapoint;
        }
        return datapoint;
    }

    private int number(long minute) {
        return (int) ((minute - start) / MINUTE);
    }
}
