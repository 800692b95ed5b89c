package dev.hotpart.core.partiql;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.bool;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Get;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.capacity.Throttled;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.engine.Interference;
import dev.hotpart.core.engine.Reason;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.operation.Bill;
import dev.hotpart.core.operation.CallPlan;
import dev.hotpart.core.operation.DataOperation;
import dev.hotpart.core.operation.Shapes;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.ArrayList;
import java.util.List;

/** Each statement succeeds or fails on its own, and the call as a whole is a success. */
final class BatchExecuteStatement implements DataOperation {
    private static final Shape INPUT = structure("BatchExecuteStatementInput")
            .with(
                    "Statements",
                    listOf(structure("BatchStatementRequest")
                                    .with(Statement.MEMBERS)
                                    .with("ConsistentRead", bool()))
                            .required()
                            .length(1, 25))
            .with("ReturnConsumedCapacity", Shapes.RETURN_CAPACITY);

    /** @param slot its place in the request, and so in the reply */
    private record Member(int slot, Statement statement, Intent intent, RowKey row) {}

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.onItems(Traits.Effect.AS_STATED, Traits.Grouping.BATCH, Scope.MANY_ITEMS);
    }

    @Override
    public CallPlan plan(Input request, Exchange exchange) {
        List<Input> given = request.structures("Statements");
        Output[] responses = new Output[given.size()];
        List<Member> members = new ArrayList<>();
        for (int slot = 0; slot < given.size(); slot++) {
            try {
                members.add(compile(slot, given.get(slot), exchange));
            } catch (ApiException refusal) {
                responses[slot] = failure(refusal);
            }
        }
        if (members.stream()
                        .map(member -> member.intent().direction())
                        .distinct()
                        .count()
                > 1) {
            throw validation("Read and write requests together in the same batch is not supported.");
        }
        if (members.stream().map(Member::row).distinct().count() < members.size()) {
            throw validation("Provided list of item keys contains duplicates");
        }
        return new CallPlan(
                members.stream().map(Member::intent).toList(),
                () -> Bill.addToBatch(execute(members, responses, exchange), request, exchange));
    }

    /** @param responses holds already those of the statements that did not compile */
    private static Output execute(List<Member> members, Output[] responses, Exchange exchange) {
        int withheld = exchange.interference()
                .withheld(members.stream().map(Member::row).toList());
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            Output response = i == withheld ? withhold(member, exchange) : execute(member, exchange);
            responses[member.slot()] =
                    response.put("TableName", member.intent().table().name());
        }
        return Output.of("Responses", List.of(responses));
    }

    private static Member compile(int slot, Input given, Exchange exchange) {
        Statement statement = StatementParser.parse(given.string("Statement"), given.values("Parameters"));
        ItemStatement.checkNotExists(statement);
        if (statement instanceof Statement.Select select) {
            Get get =
                    ItemStatement.read(select, given.flag("ConsistentRead", false), "BatchExecuteStatement", exchange);
            return new Member(slot, statement, get, get.key().row());
        }
        Write write = ItemStatement.write(statement, given, exchange);
        return new Member(slot, statement, write, write.key().row());
    }

    private static Output execute(Member member, Exchange exchange) {
        try {
            if (member.statement() instanceof Statement.Select select) {
                Item item = exchange.engine().reader().get(exchange, (Get) member.intent());
                return Output.of("Item", item == null ? null : select.row(item));
            }
            Change change = exchange.engine().writer().write(exchange, (Write) member.intent());
            return Output.of("Item", ItemStatement.returned(member.statement(), change));
        } catch (ApiException refusal) {
            return failure(refusal);
        }
    }

    /** This operation has no list of unprocessed members; one that is left undone shows as throttled. */
    private static Output withhold(Member member, Exchange exchange) {
        exchange.record(Access.without(member.intent(), Access.Result.UNPROCESSED, List.of()));
        return failure(new Throttled(List.of(Interference.hotKey(member.intent()))));
    }

    private static Output failure(ApiException refusal) {
        return Output.of("Error", Reason.of(refusal).toOutput());
    }
}
