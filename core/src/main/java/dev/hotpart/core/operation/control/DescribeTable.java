package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class DescribeTable implements Operation {
    private static final Shape INPUT = structure("DescribeTableInput").with("TableName", TableShapes.TABLE);

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        return Output.of("Table", TableDescription.of(exchange.definedTable(request.string("TableName")), exchange));
    }
}
