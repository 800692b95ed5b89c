package dev.hotpart.insight.rule;

/** A number at which a rule starts to report, which {@code hotpart.yaml} may change. */
public final class Threshold {
    public enum Unit {
        COUNT,
        NUMBER,
        BYTES,
        MILLIS,
        SHARE
    }

    private final String key;
    private final Unit unit;
    private double value;

    Threshold(String key, Unit unit, double value) {
        this.key = key;
        this.unit = unit;
        this.value = value;
    }

    public String key() {
        return key;
    }

    public Unit unit() {
        return unit;
    }

    public double value() {
        return value;
    }

    void set(double configured) {
        value = configured;
    }

    boolean isMetBy(double amount) {
        return amount >= value;
    }

    boolean isMetBy(long amount) {
        return isMetBy((double) amount);
    }
}
