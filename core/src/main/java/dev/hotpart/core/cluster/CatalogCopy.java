package dev.hotpart.core.cluster;

/** One server's copy of the definitions in a store. Each change to them makes the next revision. */
public interface CatalogCopy {
    /** A cheap look, which may miss a change that was made a moment ago. */
    boolean seemBehind();

    /** Takes up the latest revision, once no work that follows an older one is under way, and returns its number. */
    long catchUp();
}
