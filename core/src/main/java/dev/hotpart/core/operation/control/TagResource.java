package dev.hotpart.core.operation.control;

import static dev.hotpart.core.error.ApiException.validation;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class TagResource implements Operation {
    private static final Shape INPUT = Resource.MEMBER.with("Tags", Tags.LIST.required());

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.CHANGES_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Resource.checkArn(request);
        if (request.structures("Tags").isEmpty()) {
            throw validation("Atleast one Tag needs to be provided as Input.");
        }
        exchange.engine()
                .lifecycle()
                .change(Resource.table(request, exchange), table -> Tags.add(table, request.structures("Tags")));
        return Output.noBody();
    }
}
