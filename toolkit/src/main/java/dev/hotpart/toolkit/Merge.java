package dev.hotpart.toolkit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Fills one page from one shard or many.
 *
 * <p>An item can be handed out only when every shard has shown its next item or its end. Shards that have shown neither
 * are read together, in a round.
 */
final class Merge {
    /** Asking a shard for a few more than its share seldom costs a unit, and saves most second calls. */
    private static final int SPARE_ITEMS = 3;

    private final List<ShardReader> readers;
    private final Comparator<Key> order;
    private final double maxUnits;
    private final PriorityQueue<ShardReader> byNextItem;
    private final List<ShardReader> starved;
    private Key lastSortKey;

    Merge(List<ShardReader> readers, boolean ascending, Key lastSortKey, double maxUnits) {
        this.readers = readers;
        this.order = ascending ? Comparator.naturalOrder() : Comparator.reverseOrder();
        this.maxUnits = maxUnits;
        this.byNextItem = new PriorityQueue<>(Comparator.comparing(ShardReader::nextSortKey, order));
        this.starved = new ArrayList<>(readers);
        this.lastSortKey = lastSortKey;
    }

    List<Map<String, AttributeValue>> take(int size, Executor executor) {
        List<Map<String, AttributeValue>> items = new ArrayList<>();
        // One item beyond the page shows whether there is another page.
        readRound(Math.min(size + 1L, 2L * size / readers.size() + SPARE_ITEMS), executor);
        while (items.size() < size && !isFinished()) {
            if (starved.isEmpty()) {
                ShardReader reader = byNextItem.remove();
                ShardReader.Entry entry = reader.take();
                file(reader);
                // An item written since an earlier page may sort before that page's end. It is skipped, to keep the
                // order.
                if (lastSortKey.values().isEmpty() || order.compare(entry.sortKey(), lastSortKey) >= 0) {
                    lastSortKey = entry.sortKey();
                    items.add(entry.item());
                }
            } else if (readUnits() < maxUnits) {
                readRound((size - items.size()) / starved.size() + 1L, executor);
            } else {
                break;
            }
        }
        return items;
    }

    boolean isFinished() {
        return starved.isEmpty() && byNextItem.isEmpty();
    }

    Bookmark bookmark() {
        return new Bookmark(
                lastSortKey, readers.stream().map(ShardReader::position).toList());
    }

    double readUnits() {
        return readers.stream().mapToDouble(ShardReader::units).sum();
    }

    private void readRound(long wanted, Executor executor) {
        List<ShardReader> round = List.copyOf(starved);
        double budget = (maxUnits - readUnits()) / round.size();
        List<FutureTask<Boolean>> calls = round.stream()
                .map(reader -> new FutureTask<>(() -> reader.read(wanted, budget), true))
                .toList();
        try {
            calls.forEach(round.size() == 1 ? Runnable::run : executor::execute);
            for (FutureTask<Boolean> call : calls) {
                call.get();
            }
        } catch (InterruptedException e) {
            throw Retries.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            calls.forEach(call -> call.cancel(false));
        }
        starved.clear();
        round.forEach(this::file);
    }

    private void file(ShardReader reader) {
        if (reader.hasItem()) {
            byNextItem.add(reader);
        } else if (reader.isStarved()) {
            starved.add(reader);
        }
    }
}
