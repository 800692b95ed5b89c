package dev.hotpart.core.operation.data;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.expression.Condition;
import dev.hotpart.core.expression.Update;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.operation.Bill;
import dev.hotpart.core.operation.CallPlan;
import dev.hotpart.core.operation.Shapes;
import dev.hotpart.core.operation.WriteRequest;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the four kinds of write, which are spelled alike on their own and in a transaction. */
final class WriteInputs {
    /** The members of every write. */
    static final Shape CONDITIONAL = structure("")
            .with("TableName", Shapes.TABLE)
            .with("ConditionExpression", string())
            .with(RequestExpressions.PLACEHOLDER_MEMBERS)
            .with("ReturnValuesOnConditionCheckFailure", Shapes.RETURN_ON_FAILURE);

    /** The members of a write that is a call of its own. */
    static final Shape SINGLE = CONDITIONAL
            .with("ReturnValues", string().oneOf("ALL_NEW", "UPDATED_OLD", "ALL_OLD", "NONE", "UPDATED_NEW"))
            .with("Expected", LegacyConditions.EXPECTED)
            .with("ConditionalOperator", LegacyConditions.CONDITIONAL_OPERATOR)
            .with("ReturnConsumedCapacity", Shapes.RETURN_CAPACITY)
            .with("ReturnItemCollectionMetrics", Shapes.RETURN_METRICS);

    private static final List<String> CONDITION = List.of("ConditionExpression");
    private static final List<String> LEGACY_CONDITION = List.of("Expected", "ConditionalOperator");

    private WriteInputs() {}

    static WriteRequest put(Input request) {
        RequestExpressions.checkMix(request, CONDITION, LEGACY_CONDITION);
        Item item = request.item("Item");
        checkReturnsOldOrNothing(request);
        return conditional(request, item, new Mutation.Put(WriteRequest.checkSize(item)));
    }

    static WriteRequest delete(Input request) {
        return keyed(request, new Mutation.Delete(false));
    }

    static WriteRequest check(Input request) {
        return keyed(request, new Mutation.Check());
    }

    static WriteRequest update(Input request) {
        RequestExpressions.checkMix(
                request,
                List.of("UpdateExpression", "ConditionExpression"),
                List.of("AttributeUpdates", "Expected", "ConditionalOperator"));
        Item key = request.item("Key");
        Update legacyUpdate = LegacyAttributes.update(request);
        Condition expected = LegacyConditions.expected(request);
        RequestExpressions expressions = new RequestExpressions(request);
        Update update = expressions.update(legacyUpdate);
        Condition condition = expressions.condition("ConditionExpression", expected);
        expressions.checkAllUsed();
        Mutation modify =
                new Mutation.Modify(update, request.has("AttributeUpdates") ? LegacyAttributes.WRONG_TYPE : null);
        return new WriteRequest(
                request.string("TableName"), key, modify, condition, WriteRequest.returnsOldOnFailure(request));
    }

    /**
     * Plans a write that is a call of its own.
     *
     * @param returned picks what ReturnValues asked for, if anything
     */
    static CallPlan plan(
            WriteRequest given, Input request, Exchange exchange, Function<Change, @Nullable Item> returned) {
        Write write = given.resolve(exchange);
        return new CallPlan(List.of(write), () -> {
            Item attributes = returned.apply(exchange.engine().writer().write(exchange, write));
            Output reply = Output.of("Attributes", attributes == null || attributes.size() == 0 ? null : attributes);
            return CollectionMetrics.addTo(Bill.addTo(reply, request, exchange), request, exchange);
        });
    }

    static boolean returnsOld(Input request) {
        return request.string("ReturnValues", "NONE").equals("ALL_OLD");
    }

    private static WriteRequest keyed(Input request, Mutation mutation) {
        RequestExpressions.checkMix(request, CONDITION, LEGACY_CONDITION);
        Item key = request.item("Key");
        checkReturnsOldOrNothing(request);
        return conditional(request, key, mutation);
    }

    private static WriteRequest conditional(Input request, Item key, Mutation mutation) {
        Condition expected = LegacyConditions.expected(request);
        RequestExpressions expressions = new RequestExpressions(request);
        Condition condition = expressions.condition("ConditionExpression", expected);
        expressions.checkAllUsed();
        return new WriteRequest(
                request.string("TableName"), key, mutation, condition, WriteRequest.returnsOldOnFailure(request));
    }

    private static void checkReturnsOldOrNothing(Input request) {
        if (!returnsOld(request) && !request.string("ReturnValues", "NONE").equals("NONE")) {
            throw validation("ReturnValues can only be ALL_OLD or NONE");
        }
    }
}
