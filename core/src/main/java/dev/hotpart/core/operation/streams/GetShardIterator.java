package dev.hotpart.core.operation.streams;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.stream.Shard;
import dev.hotpart.core.wire.Constraint;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class GetShardIterator implements Operation {
    private static final Shape INPUT = structure("GetShardIteratorInput")
            .with("StreamArn", ShardLookup.STREAM_ARN.required())
            .with("ShardId", ShardLookup.SHARD_ID.required())
            .with(
                    "ShardIteratorType",
                    string().required().oneOf("TRIM_HORIZON", "LATEST", "AT_SEQUENCE_NUMBER", "AFTER_SEQUENCE_NUMBER"))
            .with("SequenceNumber", string().length(21, 40).that(Constraint.matches("[0-9]+")));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.onStreams(Scope.ONE_ITEM);
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Shard shard = ShardLookup.find(request.string("StreamArn"), request.string("ShardId"), exchange);
        String type = request.string("ShardIteratorType");
        if (type.endsWith("SEQUENCE_NUMBER") != request.has("SequenceNumber")) {
            throw validation("Must either specify (1) AT_SEQUENCE_NUMBER or AFTER_SEQUENCE_NUMBER and a SequenceNumber "
                    + "or (2) TRIM_HORIZON or LATEST and no SequenceNumber.");
        }
        long first = shard.firstSequence();
        long next = switch (type) {
            case "TRIM_HORIZON" -> first;
            case "LATEST" -> shard.lastSequence() + 1;
            case "AT_SEQUENCE_NUMBER" -> ShardLookup.parse(request.string("SequenceNumber"), shard);
            default -> ShardLookup.parse(request.string("SequenceNumber"), shard) + 1;
        };
        if (next < first) {
            throw ShardLookup.trimmed();
        }
        return Output.of("ShardIterator", ShardIterator.of(shard, next, exchange));
    }
}
