package dev.hotpart.runtime.lint;

import static java.util.Objects.requireNonNull;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Place;
import dev.hotpart.formats.definition.TableDefinition;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Location;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.text.Figures;
import dev.hotpart.runtime.transfer.Progress;
import dev.hotpart.runtime.transfer.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns what DynamoDB refuses of a set of files into errors. */
final class Refusals implements Progress {

    private record Rows(String table, Path file) {}

    private final List<Finding> tables = new ArrayList<>();
    private final Map<Rows, BadFile> firstBadRows = new LinkedHashMap<>();
    private final Map<Rows, Long> badRowCounts = new HashMap<>();
    private final Consumer<String> notes;

    Refusals(Consumer<String> notes) {
        this.notes = notes;
    }

    static Location locationOf(Place place) {
        return new Location(place.file().toString(), place.line());
    }

    @Override
    public void note(String note) {
        notes.accept(note);
    }

    @Override
    public void refused(TableDefinition table, Refusal refusal) {
        String index = refusal.index();
        tables.add(new Finding(
                "invalid-definition",
                Severity.ERROR,
                "DynamoDB refuses the table",
                table.name(),
                index,
                null,
                null,
                1,
                requireNonNull(refusal.getMessage()),
                "Correct the definition. It cannot be created as it is, so nothing else about it was judged.",
                List.of(),
                locationOf(table.placeOf(index)),
                null,
                List.of(),
                Finding.Status.ENFORCED));
    }

    @Override
    public void badRow(String table, BadFile problem) {
        Rows rows = new Rows(table, problem.place().file());
        firstBadRows.putIfAbsent(rows, problem);
        badRowCounts.merge(rows, 1L, Long::sum);
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(tables);
        firstBadRows.forEach((rows, first) -> {
            long count = badRowCounts.getOrDefault(rows, 1L);
            findings.add(new Finding(
                    "invalid-item",
                    Severity.ERROR,
                    "Items cannot be written to the table",
                    rows.table(),
                    null,
                    null,
                    null,
                    count,
                    Figures.count(count, "item") + " cannot be written"
                            + (count > 1 ? ", the first because " : ", because ") + first.problem(),
                    "Correct the items, or the table's key.",
                    List.of(),
                    locationOf(first.place()),
                    null,
                    List.of(),
                    Finding.Status.ENFORCED));
        });
        return findings;
    }
}
