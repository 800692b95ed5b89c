package dev.hotpart.runtime.transfer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Documents;
import dev.hotpart.formats.JsonStream;
import dev.hotpart.formats.Nearest;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.TextFiles;
import dev.hotpart.formats.definition.Definitions;
import dev.hotpart.formats.definition.TableDefinition;
import dev.hotpart.formats.item.CsvItems;
import dev.hotpart.formats.item.ItemSource;
import dev.hotpart.formats.item.JsonItems;
import dev.hotpart.formats.item.ListedItems;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a set of files holds: tables, which have been read, and items, which have only been found. A file's kind is told
 * from what is in it.
 */
public record Contents(List<TableDefinition> tables, List<Items> items) {
    /** @param table the one that the user named */
    public record Items(ItemSource source, @Nullable String table) {}

    private static final Set<String> CSV = Set.of("csv", "tsv", "txt");
    private static final Set<String> LINES = Set.of("jsonl", "ndjson");
    private static final Set<String> OTHERS = Set.of("json", "jsonl", "ndjson", "yaml", "yml", "template", "tfstate");
    private static final String EXPORT_MANIFEST = "manifest-summary.json";

    /**
     * Sends every file of items to the table, unless it has been given another. Of files that hold only definitions, it
     * picks that one.
     */
    public Contents forTable(String table) {
        if (!items.isEmpty()) {
            return new Contents(
                    tables,
                    items.stream()
                            .map(each -> new Items(each.source(), requireNonNullElse(each.table(), table)))
                            .toList());
        }
        List<TableDefinition> picked =
                tables.stream().filter(each -> each.name().equals(table)).toList();
        if (picked.isEmpty()) {
            throw new Refusal(
                    "",
                    "The files define no table named " + BadFile.quoted(table) + ". "
                            + Nearest.hint(
                                    table,
                                    tables.stream().map(TableDefinition::name).toList()));
        }
        return new Contents(picked, items);
    }

    /** Reads the definitions into the given collection, which then has notes on them. */
    public static Contents read(List<Source> inputs, Definitions definitions) {
        List<Items> items = new ArrayList<>();
        for (Source input : inputs) {
            for (Path file : files(input.path())) {
                open(file, definitions).ifPresent(source -> items.add(new Items(source, input.table())));
            }
        }
        if (items.isEmpty() && definitions.tables().isEmpty() && definitions.areToBeCreated()) {
            throw new BadFile(
                    inputs.get(0).path(),
                    "it defines no tables."
                            + definitions.notes().stream()
                                    .map(note -> " " + note)
                                    .collect(joining()));
        }
        return new Contents(definitions.tables(), List.copyOf(items));
    }

    /**
     * Of the CDK's output folder, the templates; of an export to S3, the data files; of any other, what lies directly
     * in it.
     */
    private static List<Path> files(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> walk = Files.walk(path, 4)) {
            List<Path> all = walk.filter(Files::isRegularFile).sorted().toList();
            Predicate<Path> isWanted;
            if (Files.isRegularFile(path.resolve("cdk.out"))) {
                isWanted = file -> file.toString().endsWith(".template.json")
                        && !path.relativize(file).toString().startsWith("asset.");
            } else if (all.stream().anyMatch(file -> file.endsWith(EXPORT_MANIFEST))) {
                isWanted = TextFiles::isGzipped;
            } else {
                isWanted = file -> path.relativize(file).getNameCount() == 1
                        && (CSV.contains(TextFiles.extension(file)) || OTHERS.contains(TextFiles.extension(file)));
            }
            List<Path> wanted = all.stream().filter(isWanted).toList();
            if (wanted.isEmpty()) {
                throw new BadFile(path, "the folder has no templates, models or items.");
            }
            return wanted;
        } catch (IOException e) {
            throw BadFile.unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw BadFile.unreadable(path, requireNonNull(e.getCause()));
        }
    }

    private static Optional<ItemSource> open(Path file, Definitions definitions) {
        String extension = TextFiles.extension(file);
        refuseOtherFormats(file, extension);
        if (Documents.isJson(file)) {
            Optional<ItemSource> items = jsonItems(file);
            if (items.isEmpty()) {
                definitions.read(Documents.read(file));
            }
            return items;
        }
        if (CSV.contains(extension)) {
            return Optional.of(new CsvItems(file));
        }
        Node root = Documents.read(file);
        if (Definitions.recognises(root)) {
            definitions.read(root);
            return Optional.empty();
        }
        // An export of an empty table, or of an empty partition, is an empty file.
        if (root.isList() || root.isNull()) {
            return Optional.of(new ListedItems(file, root.elements()));
        }
        throw new BadFile(
                file,
                "it is not a template, a model, a table definition or a list of items. A CSV file's name must end in .csv.");
    }

    /** Empty if the file holds definitions. Its outline is then let go, before it is read whole. */
    private static Optional<ItemSource> jsonItems(Path file) {
        try (Reader text = TextFiles.open(file);
                JsonStream json = new JsonStream(file, text)) {
            json.next();
            Node first = json.outline();
            if (!LINES.contains(TextFiles.extension(file)) && Definitions.recognises(first)) {
                return Optional.empty();
            }
            return Optional.of(new JsonItems(
                    file,
                    first,
                    first.isMap() && json.place().line() == first.place().line()));
        } catch (IOException e) {
            throw BadFile.unreadable(file, e);
        }
    }

    private static void refuseOtherFormats(Path file, String extension) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadFile(file, "it is read more than once, so it must be a file and not a pipe or device.");
        }
        String advice = switch (extension) {
            case "tf", "tfplan" ->
                "Terraform's own files are not read. Run 'terraform plan -out=plan && terraform show -json plan > plan.json' and give plan.json.";
            case "ion" -> "Amazon Ion is not read. Export the table as DynamoDB JSON.";
            case "xlsx", "xls", "ods" -> "workbooks are not read. Save the sheet as CSV in UTF-8.";
            case "ts", "js" ->
                "programs are not run. Give the template that 'cdk synth' or 'serverless package' writes.";
            default -> null;
        };
        if (advice != null) {
            throw new BadFile(file, advice);
        }
    }
}
