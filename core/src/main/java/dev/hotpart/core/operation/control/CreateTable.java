package dev.hotpart.core.operation.control;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class CreateTable implements Operation {
    @Override
    public Shape input() {
        return TableDefinitions.INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.CHANGES_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        if (!request.structures("VectorIndexes").isEmpty()) {
            throw ApiException.unsupported("vector search (VectorIndexes)");
        }
        if (request.has("GlobalTableSourceArn")) {
            throw ApiException.unsupported("global tables (GlobalTableSourceArn)");
        }
        Engine engine = exchange.engine();
        TableDefinitions.Creation creation = new TableDefinitions.Creation(
                exchange.namespace(),
                exchange.caller().region(),
                exchange.time(),
                engine::newUuid,
                engine.catalog()::newSpace);
        Table table = TableSettings.apply(TableDefinitions.define(request, creation), request, exchange);
        table = Tags.add(table, request.structures("Tags"));
        if (request.has("ResourcePolicy")) {
            table = Policies.put(table, table.arn(), request.string("ResourcePolicy"), exchange);
        }
        return Output.of(
                "TableDescription",
                TableDescription.of(
                        engine.lifecycle().create(table, exchange.caller().origin()), exchange));
    }
}
