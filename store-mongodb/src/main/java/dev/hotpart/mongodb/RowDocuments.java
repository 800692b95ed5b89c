package dev.hotpart.mongodb;

import com.mongodb.client.model.Filters;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Position;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import java.util.Collection;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/**
 * Rows as documents. The id is the row's key in hex, because MongoDB sorts binary values by length first: 16 digits of
 * key space, 9 of hash, the partition key, a dot, and the sort key. The shard key is the hash alone, so an item, its
 * LSI entries, its stream record and its expiry row all lie on one shard.
 */
final class RowDocuments {
    static final String ID = "_id";
    static final String HASH = "h";
    static final String VERSION = "v";
    static final String VALUE = "d";

    private static final HexFormat HEX = HexFormat.of();
    private static final int SPACE_DIGITS = 16;

    /** One more than a hash needs, for the bound that lies past them all. */
    private static final int HASH_DIGITS = 9;

    /** Sorts before every digit, so that a partition comes before those that it is a prefix of. */
    private static final char SEPARATOR = '.';

    private RowDocuments() {}

    static String idOf(RowKey key) {
        Position position = key.position();
        return HEX.toHexDigits(key.space())
                + HEX.toHexDigits(position.hash(), HASH_DIGITS)
                + position.partition()
                + SEPARATOR
                + position.sort();
    }

    static String idOf(BsonDocument document) {
        return document.getString(ID).getValue();
    }

    static long versionOf(BsonDocument document) {
        return document.getInt64(VERSION).getValue();
    }

    /** Both a filter that goes to one shard, and the start of the row's document. */
    static BsonDocument keyOf(RowKey key) {
        return new BsonDocument(ID, new BsonString(idOf(key)))
                .append(HASH, new BsonInt64(key.position().hash()));
    }

    /** Each write draws its version at random, so servers need no counter to keep them from repeating. */
    static BsonDocument of(RowKey key, Bytes value) {
        return keyOf(key)
                .append(VERSION, new BsonInt64(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE)))
                .append(VALUE, new BsonBinary(value.array()));
    }

    static Row toRow(BsonDocument document) {
        String id = idOf(document);
        int separator = id.indexOf(SEPARATOR);
        Position position = new Position(
                document.getInt64(HASH).getValue(),
                Bytes.wrap(HEX.parseHex(id, SPACE_DIGITS + HASH_DIGITS, separator)),
                Bytes.wrap(HEX.parseHex(id, separator + 1, id.length())));
        return new Row(
                position,
                versionOf(document),
                Bytes.wrap(document.getBinary(VALUE).getData()));
    }

    static Bson among(Collection<RowKey> keys) {
        return Filters.and(
                Filters.in(HASH, keys.stream().map(key -> key.position().hash()).toList()),
                Filters.in(ID, keys.stream().map(RowDocuments::idOf).toList()));
    }

    /** The bounds on the id imply those on the hash, but MongoDB needs the hash to choose the shards. */
    static Bson within(KeyRange range) {
        return Filters.and(
                Filters.gte(HASH, range.from().hash()),
                Filters.lte(HASH, range.to().hash()),
                Filters.gte(ID, idOf(new RowKey(range.space(), range.from()))),
                Filters.lt(ID, idOf(new RowKey(range.space(), range.to()))));
    }
}
