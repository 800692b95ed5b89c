package dev.hotpart.core.operation.control;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.ArrayList;
import java.util.List;

/** All of a table's tags fit in one page. */
final class ListTagsOfResource implements Operation {
    @Override
    public Shape input() {
        return Resource.MEMBER;
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        List<Output> tags = new ArrayList<>();
        Resource.table(request, exchange)
                .options()
                .tags()
                .forEach((key, value) -> tags.add(Output.of("Key", key).put("Value", value)));
        return Output.of("Tags", tags);
    }
}
