package dev.hotpart.core.operation;

import dev.hotpart.core.call.Get;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.engine.Reason;
import dev.hotpart.core.engine.TransactionCanceled;
import dev.hotpart.core.engine.Transactor;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.table.KeyMismatch;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks the actions of a transaction against their tables. */
public final class TransactionActions {
    private TransactionActions() {}

    /** @throws TransactionCanceled if keys do not fit their schemas; any other fault refuses the request outright */
    public static <R, I> List<I> resolve(List<R> requests, Function<R, I> resolve) {
        List<I> intents = new ArrayList<>();
        List<Reason> reasons = new ArrayList<>();
        for (R request : requests) {
            try {
                intents.add(resolve.apply(request));
                reasons.add(Reason.NONE);
            } catch (KeyMismatch mismatch) {
                reasons.add(Reason.of(mismatch));
            }
        }
        if (intents.size() < requests.size()) {
            throw new TransactionCanceled(reasons);
        }
        return intents;
    }

    /** @param reply is given the items in order, with null for each that is absent */
    public static CallPlan planReads(List<Get> gets, Exchange exchange, Function<List<@Nullable Item>, Output> reply) {
        Transactor.checkReads(gets);
        return new CallPlan(
                gets, () -> reply.apply(exchange.engine().transactor().read(exchange, gets)));
    }

    public static CallPlan planWrites(
            List<Write> writes, Transactor.@Nullable Token token, Exchange exchange, Supplier<Output> reply) {
        Transactor.checkWrites(writes);
        return new CallPlan(writes, () -> {
            exchange.engine().transactor().write(exchange, writes, token);
            return reply.get();
        });
    }

    /** @param actions the member of the request that holds them */
    public static Transactor.@Nullable Token token(Input request, String actions) {
        String token = request.optionalString("ClientRequestToken");
        return token == null ? null : new Transactor.Token(token, request.fingerprint(actions));
    }
}
