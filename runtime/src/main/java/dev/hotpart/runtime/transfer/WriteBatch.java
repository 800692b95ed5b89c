package dev.hotpart.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.hotpart.core.capacity.Units;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.item.DynamoJson;
import dev.hotpart.formats.item.ItemRow;
import dev.hotpart.formats.item.TableKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rows for one BatchWriteItem. Each ends up written or reported. */
final class WriteBatch {
    private static final int MAX_ROWS = 25;
    private static final int MAX_UNITS = 512;

    private final Endpoint endpoint;
    private final UnitRateLimit pace;
    private final Progress progress;
    private final TableKeys table;
    private final Map<List<Scalar>, ItemRow> rows = new LinkedHashMap<>();
    private double units;

    WriteBatch(Endpoint endpoint, UnitRateLimit pace, Progress progress, TableKeys table) {
        this.endpoint = endpoint;
        this.pace = pace;
        this.progress = progress;
        this.table = table;
    }

    /** A batch may not name a key twice. */
    boolean hasRoomFor(ItemRow row) {
        return rows.size() < MAX_ROWS
                && row.table().table().equals(table.table())
                && units + unitsOf(row) <= Math.min(MAX_UNITS, pace.unitsPerCall())
                && !rows.containsKey(row.key());
    }

    void add(ItemRow row) {
        rows.put(row.key(), row);
        units += unitsOf(row);
    }

    void send() {
        send(List.copyOf(rows.values()));
    }

    private void send(List<ItemRow> all) {
        List<ItemRow> left = all;
        try {
            Backoff backoff = new Backoff(endpoint.clock());
            while (true) {
                int sent = left.size();
                left = sendOnce(left);
                if (left.isEmpty()) {
                    return;
                }
                if (left.size() < sent) {
                    backoff = new Backoff(endpoint.clock());
                }
                backoff.pause("The table " + BadFile.quoted(table.table()) + " leaves every write unprocessed.");
            }
        } catch (Refusal refusal) {
            if (!refusal.isOfInput()) {
                throw refusal;
            }
            // DynamoDB refuses a whole batch for one row, without saying which.
            if (left.size() == 1) {
                progress.badRow(
                        table.table(),
                        left.get(0).place().problem("DynamoDB refuses the item: " + refusal.getMessage()));
            } else {
                left.forEach(row -> send(List.of(row)));
            }
        }
    }

    /** Returns the rows that were left unprocessed. */
    private List<ItemRow> sendOnce(List<ItemRow> sent) {
        double estimate = sent.stream().mapToDouble(WriteBatch::unitsOf).sum();
        List<Output> writes = sent.stream()
                .map(row -> row.isDelete()
                        ? Output.of("DeleteRequest", Output.of("Key", row.item()))
                        : Output.of("PutRequest", Output.of("Item", row.item())))
                .toList();
        pace.await(estimate);
        Node reply = endpoint.callOn(
                table.table(),
                "BatchWriteItem",
                Output.of("RequestItems", Map.of(table.table(), writes)).put("ReturnConsumedCapacity", "TOTAL"));
        pace.correct(estimate, Endpoint.consumed(reply).orElse(estimate));
        List<ItemRow> left = reply.elementsAt("UnprocessedItems", table.table()).stream()
                .map(write -> write.optional("PutRequest", "Item")
                        .orElseGet(() -> write.get("DeleteRequest").get("Key")))
                .map(item -> requireNonNull(rows.get(table.key().values(DynamoJson.item(item)))))
                .toList();
        progress.moved(table.table(), sent.size() - left.size());
        return left;
    }

    private static double unitsOf(ItemRow row) {
        return Units.write(row.item().size());
    }
}
