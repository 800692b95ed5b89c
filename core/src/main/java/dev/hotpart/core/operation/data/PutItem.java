package dev.hotpart.core.operation.data;

import static dev.hotpart.core.wire.Shape.attributeMap;

import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.index.Change;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.operation.Scope;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class PutItem implements Operation {
    private static final Shape INPUT =
            WriteInputs.SINGLE.with("Item", attributeMap().required());

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Scope scope() {
        return Scope.ONE_ITEM;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Change change = WriteInputs.run(WriteInputs.put(request), exchange);
        return WriteInputs.reply(request, exchange, WriteInputs.returnsOld(request) ? change.before() : null);
    }
}
