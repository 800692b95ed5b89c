package dev.hotpart.core.engine;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.table.Direction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write would do to the row as it was read.
 *
 * @param change leaves the item as it is if the write is refused or is only a check
 * @param refusedSize the size that a refused write is charged for
 */
record WritePlan(
        Write write,
        @Nullable Row row,
        Change change,
        @Nullable ApiException refusal,
        int refusedSize) {
    boolean edits() {
        return refusal == null && !(write.mutation() instanceof Mutation.Check);
    }

    List<Charge> charges(int tableFactor) {
        if (refusal == null) {
            return change.charges(tableFactor);
        }
        return List.of(
                Charge.ofItem(write.table(), write.key(), Direction.WRITE, tableFactor * Units.write(refusedSize)));
    }

    /** This plan when another action cancels its transaction: it is paid for, and touches no index. */
    WritePlan cancelled(ApiException why) {
        return refusal != null
                ? this
                : new WritePlan(write, row, Planner.unchanged(write, change.before()), why, largerImage());
    }

    int largerImage() {
        return Math.max(Item.sizeOf(change.before()), Item.sizeOf(change.after()));
    }

    Access toAccess(List<Charge> charges, List<Throttle> throttles) {
        Access.Result result = Access.Result.DONE;
        if (refusal != null) {
            boolean conditional = refusal instanceof ConditionFailed || refusal.type() == ErrorType.DUPLICATE_ITEM;
            result = conditional ? Access.Result.CONDITION_FAILED : Access.Result.FAILED;
        }
        return new Access(write, result, charges, throttles, new Access.Images(change.before(), change.after()));
    }
}
