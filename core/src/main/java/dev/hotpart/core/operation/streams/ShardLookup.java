package dev.hotpart.core.operation.streams;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.string;

import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.stream.Shard;
import dev.hotpart.core.table.StreamDefinition;
import dev.hotpart.core.table.TableArn;
import dev.hotpart.core.wire.Shape;
import java.math.BigInteger;

/** Finds shards, and spells their sequence numbers. */
final class ShardLookup {
    static final Shape STREAM_ARN = string().length(37, 1024);
    static final Shape SHARD_ID = string().length(28, 65);

    /** Sequence numbers have at least 21 digits. One width also makes them sort as text. */
    private static final BigInteger BASE = BigInteger.TEN.pow(20);

    /** No two shards of a stream share a sequence number. */
    private static final BigInteger PER_SHARD = BigInteger.TEN.pow(18);

    private ShardLookup() {}

    static Shard find(String streamArn, String shardId, Exchange exchange) {
        return Shard.all(exchange.engine().store(), findStream(streamArn, exchange)).stream()
                .filter(shard -> shard.id().equals(shardId))
                .findFirst()
                .orElseThrow(() -> new ApiException(
                        ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Shard does not exist"));
    }

    static StreamDefinition findStream(String streamArn, Exchange exchange) {
        TableArn arn = TableArn.parse(streamArn);
        if (arn == null || !arn.suffix().startsWith("/stream/")) {
            throw validation("Invalid StreamArn");
        }
        for (StreamDefinition stream : exchange.engine().catalog().streams(exchange.namespace())) {
            if (stream.table().name().equals(arn.table()) && arn.suffix().equals("/stream/" + stream.label())) {
                return stream;
            }
        }
        throw notFound(streamArn);
    }

    static ApiException notFound(String streamArn) {
        return new ApiException(
                ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Stream: " + streamArn + " not found");
    }

    static ApiException trimmed() {
        return new ApiException(
                ErrorType.TRIMMED_DATA_ACCESS,
                "The operation attempted to read past the oldest stream record in a shard.");
    }

    static String spell(Shard shard, long sequence) {
        return baseOf(shard).add(BigInteger.valueOf(sequence)).toString();
    }

    static long parse(String sequenceNumber, Shard shard) {
        BigInteger sequence = new BigInteger(sequenceNumber).subtract(baseOf(shard));
        if (sequence.signum() <= 0 || sequence.compareTo(BigInteger.valueOf(shard.lastSequence() + 1)) > 0) {
            throw validation("Invalid SequenceNumber " + sequenceNumber + " for shard " + shard.id());
        }
        return sequence.longValue();
    }

    private static BigInteger baseOf(Shard shard) {
        return BASE.add(PER_SHARD.multiply(BigInteger.valueOf(shard.index())));
    }
}
