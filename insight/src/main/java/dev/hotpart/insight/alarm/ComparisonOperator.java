package dev.hotpart.insight.alarm;

public enum ComparisonOperator {
    AT_LEAST("GreaterThanOrEqualToThreshold", "greater than or equal to"),
    ABOVE("GreaterThanThreshold", "greater than"),
    BELOW("LessThanThreshold", "less than"),
    AT_MOST("LessThanOrEqualToThreshold", "less than or equal to");

    private final String wireName;
    private final String words;

    ComparisonOperator(String wireName, String words) {
        this.wireName = wireName;
        this.words = words;
    }

    public String wireName() {
        return wireName;
    }

    public String words() {
        return words;
    }

    boolean isBreached(double value, double threshold) {
        return switch (this) {
            case AT_LEAST -> value >= threshold;
            case ABOVE -> value > threshold;
            case BELOW -> value < threshold;
            case AT_MOST -> value <= threshold;
        };
    }
}
