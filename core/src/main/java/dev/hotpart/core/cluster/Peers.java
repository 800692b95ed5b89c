package dev.hotpart.core.cluster;

/** The other servers on the same store. The defaults are for a store that has none. */
public interface Peers extends AutoCloseable {
    Peers NONE = new Peers() {};

    /**
     * Keeps the definitions up to date from now on.
     *
     * @param takeOver is run when background work may have been left undone by a server that has gone
     */
    default void join(CatalogCopy definitions, Runnable takeOver) {}

    /**
     * Returns once this server is sure that it has missed no change that has been answered.
     *
     * @throws StoreFailure if the store stays out of reach
     */
    default void awaitLease() {}

    /** @throws StoreFailure if the others may have stopped waiting for this server's writes */
    default void checkLease() {}

    /** Returns once no server will start a call by an older revision. */
    default void awaitKnown(long revision) {}

    /**
     * As {@link #awaitKnown}, and also waits until no write that followed an older revision can still reach the store.
     */
    default void awaitOlderWrites(long revision) {}

    @Override
    default void close() {}
}
