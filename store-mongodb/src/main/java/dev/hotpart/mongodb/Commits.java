package dev.hotpart.mongodb;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.ReadConcern;
import com.mongodb.TransactionOptions;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.store.Commit;
import dev.hotpart.core.store.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.jspecify.annotations.Nullable;

/**
 * Applies commits. Each is a retryable write or a transaction, and so carries a number by which MongoDB recognises it.
 * When a reply is lost the driver asks again under that number, and learns the outcome without repeating the write.
 */
final class Commits {
    private static final ReplaceOptions UPSERT = new ReplaceOptions().upsert(true);
    private static final TransactionOptions TRANSACTION = TransactionOptions.builder()
            .readConcern(ReadConcern.SNAPSHOT)
            .writeConcern(WriteConcern.MAJORITY)
            .build();

    private final MongoClient client;
    private final MongoCollection<BsonDocument> rows;

    Commits(MongoClient client, MongoCollection<BsonDocument> rows) {
        this.client = client;
        this.rows = rows;
    }

    boolean apply(Commit commit) {
        Map<RowKey, Long> expected = new LinkedHashMap<>();
        for (Commit.Expectation expectation : commit.expectations()) {
            Long earlier = expected.put(expectation.key(), expectation.version());
            if (earlier != null && earlier != expectation.version()) {
                return false;
            }
        }
        Map<RowKey, Commit.Edit> edits = new LinkedHashMap<>();
        commit.edits().forEach(edit -> edits.put(edit.key(), edit));
        if (edits.size() == 1 && edits.keySet().containsAll(expected.keySet())) {
            Commit.Edit only = edits.values().iterator().next();
            return applyAlone(only, expected.get(only.key()));
        }
        if (edits.isEmpty() && expected.isEmpty()) {
            return true;
        }
        try (ClientSession session = client.startSession()) {
            return session.withTransaction(() -> applyTogether(session, expected, edits), TRANSACTION);
        }
    }

    /** @param version null if any will do */
    private boolean applyAlone(Commit.Edit edit, @Nullable Long version) {
        BsonDocument filter = RowDocuments.keyOf(edit.key());
        Bytes value = edit.value();
        if (version == null) {
            return rows.bulkWrite(List.of(writeOf(edit))).wasAcknowledged();
        }
        if (version == Commit.ABSENT) {
            return value == null
                    ? rows.withReadConcern(ReadConcern.LINEARIZABLE)
                                    .find(filter)
                                    .first()
                            == null
                    : insert(RowDocuments.of(edit.key(), value));
        }
        filter.append(RowDocuments.VERSION, new BsonInt64(version));
        return value == null
                ? rows.deleteOne(filter).getDeletedCount() == 1
                : rows.replaceOne(filter, RowDocuments.of(edit.key(), value)).getMatchedCount() == 1;
    }

    private boolean insert(BsonDocument document) {
        try {
            return rows.insertOne(document).wasAcknowledged();
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() == ErrorCategory.DUPLICATE_KEY) {
                return false;
            }
            throw e;
        }
    }

    /**
     * MongoDB gives snapshot isolation, in which only writes conflict. So every row that is expected is written: one
     * that is there has a counter raised, and one that is absent is inserted and deleted again.
     */
    private boolean applyTogether(ClientSession session, Map<RowKey, Long> expected, Map<RowKey, Commit.Edit> edits) {
        if (!expected.isEmpty() && !holds(session, expected)) {
            session.abortTransaction();
            return false;
        }
        List<WriteModel<BsonDocument>> writes = new ArrayList<>();
        List<WriteModel<BsonDocument>> deletes = new ArrayList<>();
        edits.values().forEach(edit -> (edit.value() == null ? deletes : writes).add(writeOf(edit)));
        expected.forEach((key, version) -> {
            Commit.Edit edit = edits.get(key);
            if (version == Commit.ABSENT && (edit == null || edit.value() == null)) {
                writes.add(writeOf(new Commit.Edit(key, Bytes.EMPTY)));
                deletes.add(writeOf(new Commit.Edit(key, null)));
            } else if (edit == null) {
                writes.add(new UpdateOneModel<>(RowDocuments.keyOf(key), Updates.inc("touches", 1L)));
            }
        });
        writes.addAll(deletes);
        return rows.bulkWrite(session, writes).wasAcknowledged();
    }

    private boolean holds(ClientSession session, Map<RowKey, Long> expected) {
        Map<String, Long> versions = new HashMap<>();
        rows.find(session, RowDocuments.among(expected.keySet()))
                .hint(MongoStore.BY_ID)
                .projection(Projections.include(RowDocuments.VERSION))
                .batchSize(expected.size() + 1)
                .forEach(document -> versions.put(RowDocuments.idOf(document), RowDocuments.versionOf(document)));
        return expected.entrySet().stream()
                .allMatch(row ->
                        row.getValue().equals(versions.getOrDefault(RowDocuments.idOf(row.getKey()), Commit.ABSENT)));
    }

    private static WriteModel<BsonDocument> writeOf(Commit.Edit edit) {
        BsonDocument filter = RowDocuments.keyOf(edit.key());
        return edit.value() == null
                ? new DeleteOneModel<>(filter)
                : new ReplaceOneModel<>(filter, RowDocuments.of(edit.key(), edit.value()), UPSERT);
    }
}
