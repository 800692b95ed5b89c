package dev.hotpart.core.operation.streams;

import static dev.hotpart.core.wire.Shape.integer;
import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.call.Scope;
import dev.hotpart.core.call.StreamRead;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.stream.Shard;
import dev.hotpart.core.stream.StreamRecord;
import dev.hotpart.core.table.StreamDefinition;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.List;
import java.util.UUID;

final class GetRecords implements Operation {
    private static final int MAX_RECORDS = 1_000;

    private static final Shape INPUT = structure("GetRecordsInput")
            .with("ShardIterator", string().required().length(1, 2048))
            .with("Limit", integer().range(1, MAX_RECORDS));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.onStreams(Scope.ONE_PAGE);
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        ShardIterator iterator = ShardIterator.parse(request.string("ShardIterator"));
        if (exchange.time().toEpochMilli() - iterator.issued() > ShardIterator.LIFETIME_MILLIS) {
            throw new ApiException(ErrorType.EXPIRED_ITERATOR, "Iterator expired. An iterator lasts for 15 minutes.");
        }
        StreamDefinition stream = exchange.engine().catalog().stream(iterator.space());
        if (stream == null
                || iterator.shard() >= stream.shards()
                || !stream.table().namespace().equals(exchange.namespace())) {
            throw ShardLookup.notFound(request.string("ShardIterator"));
        }
        Shard shard = new Shard(exchange.engine().store(), stream, iterator.shard());
        long last = shard.lastSequence();
        List<Shard.Numbered> records = iterator.next() > last
                ? List.of()
                : shard.read(iterator.next(), (int) request.number("Limit", MAX_RECORDS));
        // Numbers have no gaps, so a missing one was trimmed. The reader is told, and never moved past it.
        boolean skips = records.isEmpty()
                ? iterator.next() <= last
                : records.get(records.size() - 1).sequence() != iterator.next() + records.size() - 1;
        if (skips) {
            throw ShardLookup.trimmed();
        }
        exchange.record(new StreamRead(
                stream,
                records.size(),
                records.stream().mapToLong(each -> each.record().size()).sum()));
        long next = iterator.next() + records.size();
        return Output.of(
                        "Records",
                        records.stream().map(record -> describe(shard, record)).toList())
                .put(
                        "NextShardIterator",
                        stream.isEnabled() || next <= last ? ShardIterator.of(shard, next, exchange) : null);
    }

    private static Output describe(Shard shard, Shard.Numbered numbered) {
        StreamDefinition stream = shard.stream();
        String sequence = ShardLookup.spell(shard, numbered.sequence());
        StreamRecord record = numbered.record();
        Output change = Output.of("ApproximateCreationDateTime", record.time() / 1_000)
                .put("Keys", record.keys())
                .put("NewImage", record.newImage())
                .put("OldImage", record.oldImage())
                .put("SequenceNumber", sequence)
                .put("SizeBytes", record.size())
                .put("StreamViewType", stream.viewType());
        String id = stream.table().uuid() + "/" + stream.space() + "/" + sequence;
        return Output.of(
                        "eventID",
                        UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString().replace("-", ""))
                .put("eventName", record.event())
                .put("eventVersion", "1.1")
                .put("eventSource", "aws:dynamodb")
                .put("awsRegion", stream.table().region())
                .put("dynamodb", change)
                .put(
                        "userIdentity",
                        record.byTimeToLive()
                                ? Output.of("PrincipalId", "dynamodb.amazonaws.com")
                                        .put("Type", "Service")
                                : null);
    }
}
