package dev.hotpart.core.operation.data;

import static dev.hotpart.core.wire.Shape.attributeMap;
import static dev.hotpart.core.wire.Shape.string;

import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.expression.Action;
import dev.hotpart.core.expression.Operand;
import dev.hotpart.core.expression.Term;
import dev.hotpart.core.expression.Update;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.Utf8;
import dev.hotpart.core.operation.CallPlan;
import dev.hotpart.core.operation.DataOperation;
import dev.hotpart.core.operation.WriteRequest;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Shape;

final class UpdateItem implements DataOperation {
    private static final Shape INPUT = WriteInputs.SINGLE
            .with("Key", attributeMap().required())
            .with("UpdateExpression", string())
            .with("AttributeUpdates", LegacyAttributes.UPDATES);

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.onItems(Traits.Effect.WRITES, Traits.Grouping.ALONE, Scope.ONE_ITEM);
    }

    @Override
    public CallPlan plan(Input request, Exchange exchange) {
        WriteRequest write = WriteInputs.update(request);
        Update update = ((Mutation.Modify) write.mutation()).update();
        if (request.has("UpdateExpression")) {
            checkAssignedSize(update);
        }
        return WriteInputs.plan(write, request, exchange, change -> switch (request.string("ReturnValues", "NONE")) {
            case "ALL_OLD" -> change.before();
            case "ALL_NEW" -> change.after();
            case "UPDATED_OLD" -> update.targetsIn(change.before());
            case "UPDATED_NEW" -> update.targetsIn(change.after());
            default -> null;
        });
    }

    /** What the SET clauses offer must fit in an item, even where if_not_exists will discard it. */
    private static void checkAssignedSize(Update update) {
        long size = 0;
        for (Action action : update.actions()) {
            if (action instanceof Action.Assign assign) {
                size += Utf8.length(assign.path().attribute()) + literalSize(assign.operand());
            }
        }
        if (size > Item.MAX_SIZE) {
            throw Update.tooLarge();
        }
    }

    private static long literalSize(Term term) {
        return term instanceof Operand.Literal literal
                ? literal.value().size()
                : term.parts().stream().mapToLong(UpdateItem::literalSize).sum();
    }
}
