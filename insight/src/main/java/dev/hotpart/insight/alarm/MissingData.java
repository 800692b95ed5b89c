package dev.hotpart.insight.alarm;

/** How an alarm treats a period with no data. */
public enum MissingData {
    BREACHING("breaching"),
    NOT_BREACHING("notBreaching"),
    IGNORE("ignore"),
    MISSING("missing");

    private final String wireName;

    MissingData(String wireName) {
        this.wireName = wireName;
    }

    public String wireName() {
        return wireName;
    }
}
