package dev.hotpart.insight.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.insight.text.Escapes;
import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** SARIF 2.1.0, for code scanning. */
final class SarifReport {
    /** Code scanning refuses a result without a file. One with no line is put where it can be suppressed. */
    private static final Location NO_FILE = new Location("hotpart.yaml", 1);

    /** GitHub asks for a region's end. The file is not at hand, and viewers stop at the end of the line. */
    private static final int PAST_ANY_LINE = 500;

    private final ObjectNode root = JsonReport.MAPPER
            .createObjectNode()
            .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0");
    private final ObjectNode run = root.putArray("runs").addObject();
    private final ArrayNode rules =
            run.putObject("tool").putObject("driver").put("name", "Hotpart").putArray("rules");
    private final ArrayNode results = run.putArray("results");
    private final Set<String> described = new HashSet<>();

    private SarifReport() {}

    static String render(Report report) {
        SarifReport sarif = new SarifReport();
        report.findings().forEach(sarif::add);
        return JsonReport.MAPPER.writeValueAsString(sarif.root) + "\n";
    }

    private void add(Finding finding) {
        if (described.add(finding.rule())) {
            describeRuleOf(finding);
        }
        ObjectNode result = results.addObject()
                .put("ruleId", finding.rule())
                .put("level", finding.severity().toString());
        String text = finding.subject() + ": " + finding.message() + " Fix: " + finding.fix()
                + (finding.location() == null ? Origins.sentence(finding) : "");
        result.putObject("message").put("text", escaped(text));
        List<Location> places = placesOf(finding);
        ObjectNode location = locate(result.putArray("locations").addObject(), places.get(0));
        places.stream()
                .skip(1)
                .forEach(place ->
                        locate(result.withArrayProperty("relatedLocations").addObject(), place));
        location.putArray("logicalLocations")
                .addObject()
                .put("name", finding.table())
                .put("fullyQualifiedName", Escapes.plain(finding.subject()));
        String fingerprint = UUID.nameUUIDFromBytes((finding.rule() + " " + finding.subject()).getBytes(UTF_8))
                .toString();
        // GitHub reads only the second.
        result.putObject("partialFingerprints")
                .put("hotpartSubject/v1", fingerprint)
                .put("primaryLocationLineHash", fingerprint);
    }

    private void describeRuleOf(Finding first) {
        ObjectNode rule = rules.addObject().put("id", first.rule());
        rule.putObject("shortDescription").put("text", first.title());
        rule.putObject("fullDescription").put("text", first.title() + ". " + meaningOf(first.severity()));
        rule.putObject("help")
                .put(
                        "text",
                        escaped(first.fix()) + " Hotpart's docs/rules.md describes " + first.rule()
                                + ", and how to suppress it.");
        rule.putObject("defaultConfiguration").put("level", first.severity().toString());
    }

    private static String meaningOf(Severity severity) {
        return switch (severity) {
            case ERROR -> "This is a bug at any volume.";
            case WARNING -> "This will lose data, cost or throttle under production's load.";
            case NOTE -> "This is worth a look.";
        };
    }

    /** In a SARIF message, brackets make a link and braces a placeholder. */
    private static String escaped(String text) {
        return Escapes.plain(text).replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
    }

    private static List<Location> placesOf(Finding finding) {
        List<Location> called = finding.sources().stream()
                .flatMap(source -> Stream.ofNullable(source.file()).map(file -> new Location(file, source.line())))
                .distinct()
                .toList();
        return finding.location() == null && !called.isEmpty()
                ? called
                : List.of(requireNonNullElse(finding.location(), NO_FILE));
    }

    private static ObjectNode locate(ObjectNode location, Location place) {
        ObjectNode physical = location.putObject("physicalLocation");
        physical.putObject("artifactLocation").put("uri", uriOf(place.file()));
        int line = Math.max(1, place.line());
        physical.putObject("region")
                .put("startLine", line)
                .put("startColumn", 1)
                .put("endLine", line)
                .put("endColumn", PAST_ANY_LINE);
        return location;
    }

    /**
     * Relative to the working directory where it can be, which in CI is the root of the repository. A client may name
     * any file, and File takes names that Path would refuse.
     */
    private static String uriOf(String file) {
        return new File("").toURI().relativize(new File(file).toURI()).toASCIIString();
    }
}
