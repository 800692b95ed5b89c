package dev.hotpart.insight.rule;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.expression.Action;
import dev.hotpart.core.expression.Condition;
import dev.hotpart.core.expression.Operand;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.SetValue;
import dev.hotpart.insight.evidence.Ids;
import dev.hotpart.insight.evidence.Observation;
import java.util.Set;

/** What several rules ask of a write or a batch. */
final class Writes {
    private static final Set<String> CACHES = Words.setOf("cache cached caches memo");

    private Writes() {}

    /** Equal for a write and its resubmission. */
    static int contentOf(Write write) {
        return write.mutation() instanceof Mutation.Modify modify
                ? modify.update().actions().hashCode()
                : write.mutation().hashCode();
    }

    /** Whether it adds to a number or a list, so that applying it again changes the item again. */
    static boolean isRelative(Write write) {
        return write.mutation() instanceof Mutation.Modify modify
                && modify.update().actions().stream().anyMatch(Writes::isRelative);
    }

    /** Whether it would fail if the item's attributes had changed. A test for the key alone would not. */
    static boolean isGuarded(Write write) {
        Condition condition = write.condition();
        return write.mutation() instanceof Mutation.Insert
                || (condition != null
                        && (condition.test(Item.EMPTY)
                                || condition
                                        .paths()
                                        .anyMatch(path -> !write.table().key().contains(path.attribute()))));
    }

    /** In a transaction, one action's condition guards them all. */
    static boolean isGuarded(Observation seen, Write write) {
        return seen.isTransactional()
                ? seen.call().accesses().stream()
                        .anyMatch(access -> access.intent() instanceof Write each && isGuarded(each))
                : isGuarded(write);
    }

    /** Two callers that fill a cache write the same thing, so neither can undo the other. */
    static boolean fillsCache(Observation seen) {
        return Words.hasAny(seen.table().name() + " " + seen.keyText(), CACHES);
    }

    static boolean isLeftUnprocessed(Observation seen) {
        Access.Result result = seen.access().result();
        return (result == Access.Result.UNPROCESSED || result == Access.Result.THROTTLED)
                && seen.call().error() == null
                && seen.call().traits().canLeaveUnprocessed();
    }

    /** A hash of the key of one item that the batch did process. A batch that has it again is no mere resubmission. */
    static int processedKeyOf(Call batch) {
        return batch.accesses().stream()
                .filter(access -> access.result() == Access.Result.DONE)
                .mapToInt(Writes::keyHashOf)
                .findFirst()
                .orElse(0);
    }

    static boolean isBatchWithout(Call call, int keyHash) {
        return call.traits().canLeaveUnprocessed()
                && call.accesses().stream().noneMatch(access -> keyHashOf(access) == keyHash);
    }

    private static int keyHashOf(Access access) {
        return Long.hashCode(Ids.ofRow(
                access.intent().table(), requireNonNull(access.intent().keyAttributes())));
    }

    private static boolean isRelative(Action action) {
        if (action instanceof Action.Assign assign) {
            return !(assign.operand() instanceof Operand.IfNotExists)
                    && assign.operand().paths().anyMatch(assign.path()::equals);
        }
        return action instanceof Action.Add add && !(add.value() instanceof SetValue);
    }
}
