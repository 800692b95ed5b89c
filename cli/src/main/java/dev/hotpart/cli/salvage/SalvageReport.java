package dev.hotpart.cli.salvage;

import dev.hotpart.core.table.TableIdentity;
import java.util.ArrayList;
import java.util.List;

/** What a salvage kept, what it lost, and what it could not check. */
public record SalvageReport(List<Kept> tables, List<String> losses, List<String> doubts) {
    record Kept(TableIdentity table, long items, boolean mayHaveLost, List<String> remarks) {
        String summary() {
            String owner = table.namespace().isEmpty() ? "" : " (of " + table.namespace() + ")";
            return table.name() + owner + ": " + items + (items == 1 ? " item. " : " items. ")
                    + (mayHaveLost
                            ? "Items may be missing, out of date, or back after being deleted."
                            : "No loss of items was found.");
        }
    }

    public List<String> lines() {
        List<String> kept = new ArrayList<>();
        for (Kept table : tables) {
            kept.add(table.summary());
            table.remarks().forEach(remark -> kept.add("  " + remark));
        }
        List<String> lines = new ArrayList<>();
        addSection(lines, "Lost", losses.isEmpty() ? List.of("No loss was found.") : losses);
        addSection(lines, "Kept", kept.isEmpty() ? List.of("No table.") : kept);
        if (!doubts.isEmpty()) {
            addSection(lines, "Not certain", doubts);
        }
        return lines;
    }

    private static void addSection(List<String> lines, String heading, List<String> entries) {
        lines.add(heading);
        entries.forEach(entry -> lines.add("  " + entry));
    }
}
