package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.time.Duration;
import java.util.List;

/** Names the host that the caller used, so that endpoint discovery never leads a client away to AWS. */
final class DescribeEndpoints implements Operation {
    @Override
    public Shape input() {
        return structure("DescribeEndpointsRequest");
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Output endpoint = Output.of("Address", exchange.caller().host())
                .put("CachePeriodInMinutes", Duration.ofDays(1).toMinutes());
        return Output.of("Endpoints", List.of(endpoint));
    }
}
