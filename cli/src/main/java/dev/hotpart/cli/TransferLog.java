package dev.hotpart.cli;

import dev.hotpart.formats.BadFile;
import dev.hotpart.insight.text.Figures;
import dev.hotpart.runtime.transfer.Progress;
import dev.hotpart.runtime.transfer.WallClock;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows a transfer on the error stream: notes, bad rows, and every few seconds how far it has got. */
final class TransferLog implements Progress {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(2).toNanos();

    private final PrintWriter err;
    private final WallClock clock;
    private final long start;
    private final Map<String, Long> items = new LinkedHashMap<>();
    private final Set<String> created = new HashSet<>();
    private long lastShown;
    private long badRows;
    private boolean hasUnfinishedTable;

    TransferLog(PrintWriter err, WallClock clock) {
        this.err = err;
        this.clock = clock;
        this.start = clock.nanos();
        this.lastShown = start;
    }

    @Override
    public synchronized void note(String note) {
        err.println(BadFile.printable(note));
    }

    @Override
    public synchronized void badRow(String table, BadFile problem) {
        badRows++;
        err.println(problem.getMessage());
    }

    @Override
    public synchronized void unfinished(String note) {
        hasUnfinishedTable = true;
        note(note);
    }

    @Override
    public synchronized void created(String table) {
        created.add(table);
        items.putIfAbsent(table, 0L);
    }

    @Override
    public synchronized void moved(String table, int more) {
        items.merge(table, (long) more, Long::sum);
        long now = clock.nanos();
        if (now - lastShown >= INTERVAL_NANOS) {
            lastShown = now;
            double total =
                    items.values().stream().mapToDouble(Long::doubleValue).sum();
            note(Figures.count(total, "item") + " so far, "
                    + Figures.number(Math.rint(total * 1e9 / (double) (now - start))) + " a second");
        }
    }

    synchronized long badRows() {
        return badRows;
    }

    synchronized boolean hasUnfinishedTable() {
        return hasUnfinishedTable;
    }

    /** A line for each table, such as {@code Orders: created, 12 items written}. */
    synchronized List<String> summary(String verb) {
        return items.entrySet().stream()
                .map(table ->
                        BadFile.printable(table.getKey()) + ": " + (created.contains(table.getKey()) ? "created, " : "")
                                + Figures.count(table.getValue().doubleValue(), "item") + " " + verb)
                .toList();
    }
}
