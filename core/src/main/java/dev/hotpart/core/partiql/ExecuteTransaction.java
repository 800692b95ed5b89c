package dev.hotpart.core.partiql;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.listOf;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Get;
import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.Value;
import dev.hotpart.core.operation.Bill;
import dev.hotpart.core.operation.CallPlan;
import dev.hotpart.core.operation.DataOperation;
import dev.hotpart.core.operation.Shapes;
import dev.hotpart.core.operation.TransactionActions;
import dev.hotpart.core.table.KeyMismatch;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

final class ExecuteTransaction implements DataOperation {
    private static final String STATEMENTS = "TransactStatements";

    private static final Shape INPUT = structure("ExecuteTransactionInput")
            .with(
                    STATEMENTS,
                    listOf(structure("ParameterizedStatement").with(Statement.MEMBERS))
                            .required()
                            .length(1, 100))
            .with("ClientRequestToken", Shapes.TOKEN)
            .with("ReturnConsumedCapacity", Shapes.RETURN_CAPACITY);

    private record Member(int slot, Input given, Statement statement) {}

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.onItems(Traits.Effect.AS_STATED, Traits.Grouping.TRANSACTION, Scope.MANY_STEPS);
    }

    @Override
    public CallPlan plan(Input request, Exchange exchange) {
        List<Member> members = new ArrayList<>();
        for (Input given : request.structures(STATEMENTS)) {
            List<Value> parameters = given.values("Parameters");
            int slot = members.size();
            members.add(new Member(slot, given, blaming(slot, () -> parse(given.string("Statement"), parameters))));
        }
        long selects = members.stream()
                .filter(member -> member.statement() instanceof Statement.Select)
                .count();
        if (selects > 0 && selects < members.size()) {
            throw validation(
                    "ExecuteTransaction API does not support both read and write operations in the same request.");
        }
        return selects > 0 ? planReads(members, request, exchange) : planWrites(members, request, exchange);
    }

    private static CallPlan planWrites(List<Member> members, Input request, Exchange exchange) {
        List<Write> writes = TransactionActions.resolve(
                members,
                member -> blaming(
                        member.slot(), () -> ItemStatement.write(member.statement(), member.given(), exchange)));
        return TransactionActions.planWrites(
                writes,
                TransactionActions.token(request, STATEMENTS),
                exchange,
                () -> Bill.addToTransaction(Output.of("Responses", List.of()), request, exchange));
    }

    private static CallPlan planReads(List<Member> members, Input request, Exchange exchange) {
        List<Get> gets = TransactionActions.resolve(
                members,
                member -> blaming(
                        member.slot(),
                        () -> ItemStatement.read(
                                (Statement.Select) member.statement(), true, "ExecuteTransaction", exchange)));
        return TransactionActions.planReads(gets, exchange, items -> {
            List<Output> responses = new ArrayList<>();
            for (Member member : members) {
                Item item = items.get(member.slot());
                responses.add(
                        Output.of("Item", item == null ? null : ((Statement.Select) member.statement()).row(item)));
            }
            return Bill.addToTransaction(Output.of("Responses", responses), request, exchange);
        });
    }

    private static Statement parse(String source, List<Value> parameters) {
        Statement statement = StatementParser.parse(source, parameters);
        if (statement.returning() != null) {
            throw validation("RETURNING clause is not supported in ExecuteTransaction.");
        }
        if (statement.from().index() != null) {
            throw validation("Reads on indices are not supported within transactions.");
        }
        return statement;
    }

    /** Says which statement a validation error is about. */
    private static <T> T blaming(int slot, Supplier<T> work) {
        try {
            return work.get();
        } catch (ApiException e) {
            throw e.type() != ErrorType.VALIDATION || e instanceof KeyMismatch
                    ? e
                    : validation("Validation failed in " + STATEMENTS + "[" + slot + "]: " + e.text());
        }
    }
}
