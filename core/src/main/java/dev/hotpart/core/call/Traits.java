package dev.hotpart.core.call;

/** What an operation declares about itself, so that nothing has to be guessed from its name. */
public record Traits(Plane plane, Effect effect, Grouping grouping, Scope scope) {
    public static final Traits READS_DEFINITIONS =
            new Traits(Plane.CONTROL, Effect.READS, Grouping.ALONE, Scope.DEFINITIONS);
    public static final Traits CHANGES_DEFINITIONS =
            new Traits(Plane.CONTROL, Effect.WRITES, Grouping.ALONE, Scope.DEFINITIONS);

    public enum Plane {
        /** Works on items, under a lease on the definitions. */
        DATA,
        /** Reads a stream, under a lease. */
        STREAMS,
        /** Works on definitions, and may take as long as a backfill does. */
        CONTROL
    }

    public enum Effect {
        READS,
        WRITES,
        /** PartiQL, whose statements tell whether it reads or writes. */
        AS_STATED
    }

    /** How the reads or writes of one call stand to each other. */
    public enum Grouping {
        /** There is one, or all are parts of one result. */
        ALONE,
        /** Each succeeds or fails by itself, and they may be on many tables. */
        BATCH,
        /** All succeed or none does, and they may be on many tables. */
        TRANSACTION
    }

    public static Traits onItems(Effect effect, Grouping grouping, Scope scope) {
        return new Traits(Plane.DATA, effect, grouping, scope);
    }

    public static Traits onStreams(Scope scope) {
        return new Traits(Plane.STREAMS, Effect.READS, Grouping.ALONE, scope);
    }

    public boolean isOnItems() {
        return plane == Plane.DATA;
    }

    public boolean isTransactional() {
        return grouping == Grouping.TRANSACTION;
    }

    public boolean isPartiQl() {
        return effect == Effect.AS_STATED;
    }

    /** Whether it hands back what it left undone, as unprocessed items or keys. */
    public boolean canLeaveUnprocessed() {
        return grouping == Grouping.BATCH && !isPartiQl();
    }
}
