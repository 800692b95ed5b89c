package dev.hotpart.mongodb;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.ClientSessionOptions;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.KeyRange;
import dev.hotpart.core.store.Row;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Rows in one MongoDB collection. Writes wait for a majority, and a read of one row is linearizable. MongoDB promises
 * that for no other read, so docs/cluster.md says what the rest rely on.
 */
public final class MongoStore implements Store {
    static final Bson BY_ID = Indexes.ascending(RowDocuments.ID);

    private static final String USUAL_DATABASE = "hotpart";
    private static final long CONNECT_SECONDS = 5;
    private static final int ROWS_PER_DELETE = 5_000;

    private final MongoClient client;
    private final MongoCollection<BsonDocument> rows;
    private final Commits commits;
    private final MongoStore eventual;

    private MongoStore(MongoClient client, MongoCollection<BsonDocument> rows, ReadConcern reads) {
        this.client = client;
        this.rows = rows.withReadConcern(reads);
        this.commits = new Commits(client, rows);
        this.eventual = reads.equals(ReadConcern.MAJORITY) ? this : new MongoStore(client, rows, ReadConcern.MAJORITY);
    }

    /**
     * @param url a connection string. What it says of read and write concerns, read preference, retries and the time
     *     limit is overridden, since the guarantees rest on them.
     * @throws StoreFailure if the database cannot be reached or used
     */
    public static MongoStore open(String url) {
        ConnectionString connection = parse(url);
        MongoClient client = MongoClients.create(MongoClientSettings.builder()
                .applicationName("hotpart")
                .applyConnectionString(connection)
                .readPreference(ReadPreference.primary())
                .readConcern(ReadConcern.DEFAULT)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true))
                .retryReads(true)
                .retryWrites(true)
                .timeout(SHARED_CALL_MILLIS, TimeUnit.MILLISECONDS)
                .build());
        try {
            MongoDatabase database = client.getDatabase(requireNonNullElse(connection.getDatabase(), USUAL_DATABASE));
            database.withTimeout(CONNECT_SECONDS, TimeUnit.SECONDS).runCommand(new Document("ping", 1));
            Layout.prepare(client, database);
            return new MongoStore(
                    client, database.getCollection(Layout.ROWS, BsonDocument.class), ReadConcern.LINEARIZABLE);
        } catch (MongoException e) {
            client.close();
            throw new StoreFailure(
                    "Cannot use MongoDB at " + String.join(", ", connection.getHosts()) + ": " + describe(e), e);
        } catch (StoreFailure e) {
            client.close();
            throw e;
        }
    }

    @Override
    public @Nullable Row get(RowKey key) {
        BsonDocument document = reading(() -> rows.find(RowDocuments.keyOf(key)).first());
        return document == null ? null : RowDocuments.toRow(document);
    }

    /**
     * A snapshot read alone could miss a write that another server has already acknowledged. So a linearizable read
     * comes first, and the snapshot is taken no earlier than its time.
     */
    @Override
    public List<@Nullable Row> getAll(List<RowKey> keys) {
        Map<String, Row> found = new HashMap<>();
        Bson filter = RowDocuments.among(keys);
        reading(() -> {
                    try (ClientSession present = client.startSession(ClientSessionOptions.builder()
                                    .causallyConsistent(false)
                                    .build());
                            ClientSession snapshot = client.startSession()) {
                        rows.find(present, filter)
                                .hint(BY_ID)
                                .projection(BY_ID)
                                .batchSize(keys.size() + 1)
                                .into(new ArrayList<>());
                        snapshot.advanceOperationTime(present.getOperationTime());
                        return rows.withReadConcern(ReadConcern.SNAPSHOT)
                                .find(snapshot, filter)
                                .hint(BY_ID)
                                .into(new ArrayList<>());
                    }
                })
                .forEach(document -> found.put(RowDocuments.idOf(document), RowDocuments.toRow(document)));
        List<@Nullable Row> inOrder = new ArrayList<>(keys.size());
        keys.forEach(key -> inOrder.add(found.get(RowDocuments.idOf(key))));
        return inOrder;
    }

    /**
     * Not a snapshot: it may see part of a commit that lands meanwhile. The byte cap is well inside MongoDB's first
     * batch, after which a shard confirms that it is still the primary.
     */
    @Override
    public List<Row> range(KeyRange range, boolean forward, int limit) {
        if (range.isEmpty()) {
            return List.of();
        }
        return reading(() -> {
            List<Row> found = new ArrayList<>();
            try (MongoCursor<BsonDocument> documents =
                    find(range, forward).limit(limit).batchSize(limit).iterator()) {
                for (long bytes = 0; bytes < RANGE_BYTES && documents.hasNext(); ) {
                    Row row = RowDocuments.toRow(documents.next());
                    found.add(row);
                    bytes += row.value().length();
                }
            }
            return found;
        });
    }

    @Override
    public boolean commit(Commit commit) {
        try {
            return commits.apply(commit);
        } catch (MongoException e) {
            throw new StoreFailure(
                    "MongoDB did not confirm a write, which may or may not have been applied: " + describe(e), e);
        }
    }

    /** In batches, so that each ends within the time limit. */
    @Override
    public void drop(long space) {
        KeyRange all = KeyRange.all(space);
        try {
            BsonDocument last;
            do {
                last = eventual.find(all, true)
                        .projection(BY_ID)
                        .skip(ROWS_PER_DELETE)
                        .first();
                Bson batch = last == null ? Filters.empty() : Filters.lt(RowDocuments.ID, RowDocuments.idOf(last));
                rows.deleteMany(Filters.and(RowDocuments.within(all), batch), new DeleteOptions().hint(BY_ID));
            } while (last != null);
        } catch (MongoException e) {
            throw new StoreFailure("MongoDB did not finish deleting rows: " + describe(e), e);
        }
    }

    /** A commit is durable by the time that it returns. */
    @Override
    public void sync() {}

    @Override
    public boolean blocks() {
        return true;
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public Store eventual() {
        return eventual;
    }

    @Override
    public void close() {
        client.close();
    }

    FindIterable<BsonDocument> find(KeyRange range, boolean forward) {
        return rows.find(RowDocuments.within(range))
                .sort(forward ? BY_ID : Sorts.descending(RowDocuments.ID))
                .hint(BY_ID);
    }

    private static <T extends @Nullable Object> T reading(Supplier<T> read) {
        try {
            return read.get();
        } catch (MongoException e) {
            throw new StoreFailure("MongoDB did not answer a read: " + describe(e), e);
        }
    }

    /** The URL may hold a password, so no message quotes it. */
    private static ConnectionString parse(String url) {
        try {
            return new ConnectionString(url.strip());
        } catch (IllegalArgumentException | MongoException e) {
            throw new StoreFailure(
                    "The store must be a MongoDB connection string that resolves, such as mongodb://HOST:27017/hotpart.",
                    null);
        }
    }

    /** The driver's own messages hold whole replies, or a description of every server. */
    private static String describe(MongoException e) {
        if (e instanceof MongoTimeoutException) {
            return "it gave no answer in time.";
        }
        return (e instanceof MongoCommandException refusal ? refusal.getErrorMessage() : e.getMessage()) + ".";
    }
}
