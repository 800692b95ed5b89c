package dev.hotpart.insight.evidence;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.CallSite;
import dev.hotpart.core.call.Get;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.table.KeySchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One access of a call, with its access pattern and its charges.
 *
 * @param serial the call's number, shared by all its accesses
 * @param counts false for an SDK's repeat of an attempt that was counted, and for one that a hazard refused
 * @param itemId a hash of the item's key; zero for a Query or Scan
 * @param sampled whether this is in the sample of writes on which rules run their costly checks
 */
public record Observation(
        Call call,
        long serial,
        Access access,
        PatternEvidence pattern,
        boolean counts,
        long itemId,
        List<Spend> spends,
        boolean sampled) {
    private static final int CLOSELY_WATCHED_CALLS = 100;
    private static final int CLOSELY_WATCHED_PAGES = 10;

    /** A charge, with the load that it adds to and its partition key. */
    public record Spend(ResourceLoad load, PartitionKey key, Charge charge) {}

    public Intent intent() {
        return access.intent();
    }

    public TableEvidence table() {
        return pattern.table();
    }

    public long time() {
        return call.time();
    }

    public CallSite site() {
        return call.caller().callSite();
    }

    /** Whether the client said that this is the application's call, and not its test's. */
    public boolean isLabelled() {
        return call.caller().isLabelled();
    }

    /** Whether rules can afford to read its values: it is a test run's, or among the first of its access pattern. */
    public boolean isCloselyWatched() {
        return isLabelled()
                || !call.exposure().injected().isEmpty()
                || pattern.calls() <= (intent() instanceof Browse ? CLOSELY_WATCHED_PAGES : CLOSELY_WATCHED_CALLS);
    }

    /** Whether the call is about one item or one page. */
    public boolean isAlone() {
        return call.traits().grouping() == Traits.Grouping.ALONE;
    }

    /** What a Query or Scan returned. Empty for any other access. */
    public List<Item> page() {
        return access.evidence() instanceof Access.PageCounts page ? page.items() : List.of();
    }

    /** Whether it is a read of one item that is known to have found none. */
    public boolean isMiss() {
        return intent() instanceof Get
                && isDone()
                && access.evidence() instanceof Access.Images images
                && images.after() == null;
    }

    public boolean isDone() {
        return access.result() == Access.Result.DONE;
    }

    /** The write, if this is one that took effect. */
    public @Nullable Write applied() {
        return isDone() && intent() instanceof Write write && !(write.mutation() instanceof Mutation.Check)
                ? write
                : null;
    }

    /** Unlike the item's id, this differs between tables of one name. */
    public long rowId() {
        return Ids.ofRow(intent().table(), itemId);
    }

    /** Null if there was no item, and also behind a proxy, which cannot see it. */
    public @Nullable Item before() {
        return before(access);
    }

    /** The item that a read found, or that a write left. */
    public @Nullable Item after() {
        return after(access);
    }

    public boolean isStrongRead() {
        return isStrongRead(intent());
    }

    public boolean isTransactional() {
        return call.traits().isTransactional();
    }

    /** The item's key or the Query's partition key, as {@link Names#key} formats it; empty for a Scan. */
    public String keyText() {
        Item key = intent().keyAttributes();
        KeySchema schema = intent().source().key();
        return key == null ? "" : Names.key(intent() instanceof Browse ? schema.partition() : schema.attributes(), key);
    }

    static @Nullable Item before(Access access) {
        return access.evidence() instanceof Access.Images images ? images.before() : null;
    }

    public static @Nullable Item after(Access access) {
        if (access.evidence() instanceof Access.Images images) {
            return images.after();
        }
        if (access.result() != Access.Result.DONE || !(access.intent() instanceof Write write)) {
            return null;
        }
        return write.mutation() instanceof Mutation.Put put
                ? put.item()
                : write.mutation() instanceof Mutation.Insert insert ? insert.item() : null;
    }

    static boolean isStrongRead(Intent intent) {
        return intent instanceof Get get ? get.consistent() : intent instanceof Browse browse && browse.consistent();
    }
}
