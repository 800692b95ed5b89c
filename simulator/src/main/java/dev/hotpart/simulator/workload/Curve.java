package dev.hotpart.simulator.workload;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Calls a second over time: straight segments laid end to end from time zero. The last is level and never ends. */
public final class Curve {
    // Segment i runs from starts[i] to starts[i + 1], and its rate from firsts[i] to lasts[i].
    private final long[] starts;
    private final double[] firsts;
    private final double[] lasts;
    private final double peak;

    private Curve(long[] starts, double[] firsts, double[] lasts) {
        this.starts = starts;
        this.firsts = firsts;
        this.lasts = lasts;
        this.peak = peak(0, Long.MAX_VALUE);
    }

    public static Curve steady(double rate) {
        return new Builder().endWith(0, rate);
    }

    /** Straight lines between the points, and level before the first and after the last. */
    static Curve through(NavigableMap<Long, Double> points) {
        Builder curve = new Builder();
        Map.Entry<Long, Double> previous = Map.entry(0L, points.firstEntry().getValue());
        for (Map.Entry<Long, Double> point : points.entrySet()) {
            if (point.getKey() > previous.getKey()) {
                curve.add(previous.getKey(), previous.getValue(), point.getValue());
            }
            previous = point;
        }
        return curve.endWith(previous.getKey(), previous.getValue());
    }

    /** Each rate holds until the next. The first must be at time zero. */
    static Curve steps(NavigableMap<Long, Double> rates) {
        Builder curve = new Builder();
        rates.headMap(rates.lastKey()).forEach((start, rate) -> curve.add(start, rate, rate));
        return curve.endWith(rates.lastKey(), rates.lastEntry().getValue());
    }

    /** The first period of this curve, over and over for at least the duration. */
    Curve repeated(long period, long duration) {
        Builder curve = new Builder();
        long shift = 0;
        for (; shift < duration; shift += period) {
            copy(curve, 0, period, shift, rate -> rate);
        }
        return curve.endWith(shift, at(0));
    }

    /** This curve with its rate changed for a while, at the start of each period from a given time on. */
    Curve changed(long first, long length, long period, long duration, DoubleUnaryOperator change) {
        Builder curve = new Builder();
        long copied = 0;
        for (long start = first; start < duration; start += period) {
            copy(curve, copied, start, 0, rate -> rate);
            copy(curve, start, start + length, 0, change);
            copied = start + length;
        }
        long end = Math.max(copied, lastChange());
        copy(curve, copied, end, 0, rate -> rate);
        return curve.endWith(end, at(end));
    }

    public double at(long time) {
        return at(segmentAt(time), time);
    }

    public double peak() {
        return peak;
    }

    public double peak(long from, long to) {
        double most = 0;
        for (int i = segmentAt(from); i < starts.length && starts[i] < to; i++) {
            most = Math.max(most, Math.max(at(i, Math.max(from, starts[i])), at(i, Math.min(to, end(i)))));
        }
        return most;
    }

    public double mean(long from, long to) {
        double mean = 0;
        for (int i = segmentAt(from); i < starts.length && starts[i] < to; i++) {
            long start = Math.max(from, starts[i]);
            long end = Math.min(to, end(i));
            mean += (at(i, start) + at(i, end)) / 2 * ((double) (end - start) / (double) (to - from));
        }
        return mean;
    }

    /** When the rate first strays further than a margin from what it is at a given time; at the latest, the limit. */
    public long steadyUntil(long from, long limit, double margin) {
        double level = at(from);
        for (int i = segmentAt(from); i < starts.length && starts[i] < limit; i++) {
            if (starts[i] > from && Math.abs(firsts[i] - level) > margin) {
                return starts[i];
            }
            if (Math.abs(lasts[i] - level) > margin) {
                double edge = level + Math.copySign(margin, lasts[i] - level);
                return Math.min(
                        limit,
                        starts[i]
                                + (long) ((edge - firsts[i]) / (lasts[i] - firsts[i]) * (double) (end(i) - starts[i])));
            }
        }
        return limit;
    }

    /** From this time on the rate is level. */
    long lastChange() {
        return starts[starts.length - 1];
    }

    int segments() {
        return starts.length;
    }

    private void copy(Builder target, long from, long to, long shift, DoubleUnaryOperator change) {
        for (int i = segmentAt(from); from < to && i < starts.length && starts[i] < to; i++) {
            long start = Math.max(from, starts[i]);
            target.add(
                    start + shift,
                    change.applyAsDouble(at(i, start)),
                    change.applyAsDouble(at(i, Math.min(to, end(i)))));
        }
    }

    private double at(int segment, long time) {
        double along = (double) (time - starts[segment]) / (double) (end(segment) - starts[segment]);
        return firsts[segment] + (lasts[segment] - firsts[segment]) * along;
    }

    private long end(int segment) {
        return segment + 1 < starts.length ? starts[segment + 1] : Long.MAX_VALUE;
    }

    private int segmentAt(long time) {
        int found = Arrays.binarySearch(starts, time);
        return found >= 0 ? found : -found - 2;
    }

    private static final class Builder {
        private final LongStream.Builder starts = LongStream.builder();
        private final DoubleStream.Builder firsts = DoubleStream.builder();
        private final DoubleStream.Builder lasts = DoubleStream.builder();

        void add(long start, double first, double last) {
            starts.add(start);
            firsts.add(first);
            lasts.add(last);
        }

        Curve endWith(long start, double rate) {
            add(start, rate, rate);
            return new Curve(
                    starts.build().toArray(),
                    firsts.build().toArray(),
                    lasts.build().toArray());
        }
    }
}
