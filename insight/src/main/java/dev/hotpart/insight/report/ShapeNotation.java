package dev.hotpart.insight.report;

/**
 * Internal. The only reader of {@link AccessPattern#shape}. A saved report says what a pattern does in its shape and
 * nowhere else, and reports of earlier releases serve as baselines and as drafts of workloads, so the notation is a
 * format:
 *
 * <pre>
 * a read:  [key condition] [FILTER condition]
 * a write: (PUT | INSERT | DELETE | CHECK | update expression) [IF condition]
 * </pre>
 */
public final class ShapeNotation {
    public enum WriteKind {
        PUT,
        UPDATE,
        DELETE,
        CHECK
    }

    private ShapeNotation() {}

    /** A Scan has no key condition, so its shape starts with its filter. */
    public static boolean isFilteredScan(String shape) {
        return shape.startsWith("FILTER ");
    }

    /** An update expression can start with DELETE too, but then an attribute follows. */
    public static WriteKind kindOfWrite(String shape) {
        return switch (shape.split(" ", 2)[0]) {
            case "PUT", "INSERT" -> WriteKind.PUT;
            case "DELETE" -> shape.matches("DELETE( IF .*)?") ? WriteKind.DELETE : WriteKind.UPDATE;
            case "CHECK" -> WriteKind.CHECK;
            default -> WriteKind.UPDATE;
        };
    }
}
