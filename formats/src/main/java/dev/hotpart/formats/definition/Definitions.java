package dev.hotpart.formats.definition;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Nearest;
import dev.hotpart.formats.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the tables that a set of files define. */
public final class Definitions {
    private static final int MIN_NAME_LENGTH = 3;

    private final Map<String, String> parameters;
    private final boolean areToBeCreated;
    private final Set<String> askedFor = new TreeSet<>();
    private final List<TableDefinition> tables = new ArrayList<>();
    private final Set<String> tablesWithAlarms = new HashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private boolean hasAlarmOnEveryTable;

    /**
     * @param parameters override a template's defaults, and supply what only a deployment would know
     * @param areToBeCreated if not, they are only linted, so the logical id can stand in for a name that cannot be
     *     resolved
     */
    public Definitions(Map<String, String> parameters, boolean areToBeCreated) {
        this.parameters = Map.copyOf(parameters);
        this.areToBeCreated = areToBeCreated;
    }

    /** @param root may be only the start of a large file */
    public static boolean recognises(Node root) {
        return Format.ALL.stream().anyMatch(format -> format.recognises(root));
    }

    /** @throws BadFile if a value that a table needs is malformed or cannot be resolved */
    public void read(Node root) {
        Format.ALL.stream()
                .filter(format -> format.recognises(root))
                .findFirst()
                .orElseThrow(() -> root.problem("it defines no tables in a format that Hotpart knows."))
                .read(root, this);
    }

    public boolean areToBeCreated() {
        return areToBeCreated;
    }

    public List<TableDefinition> tables() {
        return List.copyOf(tables);
    }

    public boolean hasThrottleAlarm(TableDefinition table) {
        return hasAlarmOnEveryTable || tablesWithAlarms.contains(table.name());
    }

    /** What was left out or assumed, a sentence each, and the parameters that nothing asked for. */
    public List<String> notes() {
        Stream<String> unused = parameters.keySet().stream()
                .filter(name -> !askedFor.contains(name))
                .sorted()
                .map(name -> BadFile.printable("No file uses the parameter " + BadFile.quoted(name) + "."
                        + (askedFor.isEmpty() ? "" : " " + Nearest.hint(name, askedFor))));
        return Stream.concat(notes.stream(), unused).toList();
    }

    /** The user's value for a name, as if it were written at the node. */
    Optional<Node> parameter(String name, Node at) {
        askedFor.add(name);
        return Optional.ofNullable(parameters.get(name))
                .map(value -> Node.scalar(at.place(), at.name(), Node.Kind.STRING, value));
    }

    /** The name of a table: its own, or else its logical id. */
    Node tableName(@Nullable Node given, Node resource, String logicalId) {
        boolean isUnknown = given != null && Unresolved.is(given) && !areToBeCreated;
        if (given != null && !isUnknown && !(given.isScalar() && given.text().isEmpty())) {
            return given;
        }
        return Node.scalar(
                resource.place(),
                "TableName",
                Node.Kind.STRING,
                logicalId.length() < MIN_NAME_LENGTH ? logicalId + "Table" : logicalId);
    }

    void add(Draft table) {
        tables.add(table.definition());
    }

    /** Takes any CloudWatch alarm, and keeps it if it watches throttling. */
    void addAlarm(Node properties) {
        ThrottleAlarm.of(properties).ifPresent(alarm -> {
            hasAlarmOnEveryTable |= alarm.tables().isEmpty();
            tablesWithAlarms.addAll(alarm.tables());
        });
    }

    void note(Node at, String note) {
        notes.add(at.place().say(note));
    }
}
