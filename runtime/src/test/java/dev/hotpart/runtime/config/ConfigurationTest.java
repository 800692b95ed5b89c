package dev.hotpart.runtime.config;

import static dev.hotpart.insight.report.Severity.ERROR;
import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.capacity.Price;
import dev.hotpart.formats.BadFile;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.insight.rule.Rule;
import dev.hotpart.insight.rule.Rules;
import dev.hotpart.insight.rule.Threshold;
import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.testkit.Things;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    @TempDir
    Path folder;

    @AutoClose
    InstanceFixture fixture;

    Things things;

    @Test
    void thresholdsSeveritiesAndPricesCanBeSet() {
        startWith("""
                rules:
                  large-item: {size: 10KB, severity: error}
                  blind-overwrite: off
                prices:
                  million-writes: $2
                  as-of: our contract
                """);
        things.put(key("a", "1"));
        things.put(sized("a", "1", 11 * 1_024));
        assertFinds("large-item", ERROR, "passed 10 KB", "saving $20.00 per million");
        assertThat(findings("blind-overwrite")).isEmpty();
        assertThat(report().run().pricesAsOf()).isEqualTo("our contract");
    }

    @Test
    void raisingARuleLeavesTheFindingsThatItIsUnsureOf() {
        startWith("rules: {throttled: error}");

        IntStream.range(0, 9).forEach(i -> things.put(sized("a", "" + i, 400 * 1_024)));
        assertFinds("throttled", NOTE, "would have");
    }

    @ParameterizedTest
    @CsvSource({
        "table: Things, true",
        "table: 'Th*s', true",
        "table: Thing, false",
        "table: 'T.ings', false",
        "shape: '*email*', true",
        "operation: Query, false",
        "index: '*', false"
    })
    void aSuppressionCoversWhatItNamesAndKeepsItsReason(String narrowing, boolean covers) {
        startWith("suppress:\n  - {rule: scan-on-hot-path, reason: A nightly job, " + narrowing + "}");
        IntStream.range(0, 5)
                .forEach(i -> things.client()
                        .scan(scan -> scan.tableName(TABLE).filterExpression("attribute_exists(email)")));
        assertThat(findings("scan-on-hot-path")).hasSize(covers ? 0 : 1);
        assertThat(report().suppressed())
                .extracting(Report.Suppressed::reason)
                .isEqualTo(covers ? List.of("A nightly job") : List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rule: {}                                       | Did you mean 'rules'?
            rules: {hot-kye: off}                          | Did you mean 'hot-key'?
            rules: {hot-key: {shar: 30%}}                  | Did you mean 'share'?
            rules: {hot-key: warnig}                       | Did you mean 'warning'?
            rules: {hot-key: {share: 30}}                  | a share from 0 to 1
            rules: {hot-key: {min-calls: -1}}              | a whole number
            rules: {large-item: {size: 100}}               | a size with its unit
            rules: {hot-key: off, Hot_Key: note}           | set twice
            rules: [hot-key]                               | must be a mapping
            suppress: [{rule: hot-key}]                    | needs 'reason'
            suppress: [{rule: hot-key, reason: ' '}]       | why this is accepted
            suppress: [{rule: hotkeys, reason: x}]         | Did you mean 'hot-key'?
            suppress: [{rule: hot-key, tabel: T}]          | Did you mean 'table'?
            prices: {million-write: 1}                     | Did you mean 'million-writes'?
            prices: {million-writes: '0,625'}              | an amount of US dollars
            model: {partition-write-unit: 1}               | Did you mean 'partition-write-units'?
            """)
    void aMistakeIsRefusedWithItsLineAndWhatWasMeant(String line, String hint) {
        assertThatThrownBy(() -> ConfigFile.read(write("# Ours\n" + line)))
                .isInstanceOf(BadFile.class)
                .hasMessageContainingAll("hotpart.yaml:2", hint);
    }

    @Test
    void aFileAsPeopleSaveAndTypeItMeansTheSame() {
        AdvisorSettings clean = ConfigFile.read(
                        write("rules:\n  hot-key: {min-calls: 1000, share: 0.5, severity: error}\n  retries-off: off"))
                .advisor();
        assertThat(ConfigFile.read(
                                write(
                                        "\uFEFF---\r\nRules:\r\n\r\n  HOT_KEY:\r\n    minCalls: 1,000\r\n    Share: 50 %\r\n    severity: Error\r\n  retries-off: false\r\nsuppress:\r\n"))
                        .advisor())
                .isEqualTo(clean);
    }

    @Test
    void theExampleInTheDocsIsValid() throws IOException {
        String page = Files.readString(Path.of("../docs/configuration.md"));
        List<String> examples = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(page)
                .results()
                .map(example -> example.group(1))
                .toList();
        assertThat(examples).isNotEmpty().allSatisfy(example -> ConfigFile.read(write(example)));
        assertThat(page)
                .contains(Stream.of(Price.values())
                        .map(price -> "`" + price.key() + "`")
                        .toList());
    }

    @Test
    void everyRuleIsInTheDocsWithItsSeverityAndThresholds() throws IOException {
        List<String> entries =
                List.of(Files.readString(Path.of("../docs/rules.md")).split("\n#+ ", -1));
        for (Rule rule : Rules.all()) {
            String entry = entries.stream()
                    .filter(text -> text.startsWith(rule.id() + "\n"))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(rule.id() + " has no entry"));
            assertThat(entry).containsPattern("(?i)\\*\\*" + rule.severity() + "(, advisory)?\\.\\*\\*");
            String settings = Pattern.compile("`([a-z-]+: [^`]+)`")
                    .matcher(entry.substring(Math.max(0, entry.indexOf("Thresholds:"))))
                    .results()
                    .map(setting -> setting.group(1))
                    .limit(rule.thresholds().size())
                    .collect(joining(", "));
            assertThat(ConfigFile.read(write("rules: {" + rule.id() + ": {" + settings + "}}"))
                            .advisor()
                            .rules()
                            .get(rule.id())
                            .thresholds())
                    .as(rule.id())
                    .isEqualTo(rule.thresholds().stream().collect(toMap(Threshold::key, Threshold::value)));
        }
    }

    private void startWith(String yaml) {
        fixture = new InstanceFixture(Instance.builder().config(ConfigFile.read(write(yaml))));
        fixture.create(table());
        things = new Things(fixture.client());
    }

    private Report report() {
        return fixture.instance().report(Ending.FINISHED);
    }

    private List<Finding> findings(String rule) {
        return report().findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
    }

    private void assertFinds(String rule, Severity severity, String... words) {
        assertThat(findings(rule)).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(severity);
            assertThat(finding.message() + " " + finding.fix()).contains(words);
        });
    }

    private Path write(String yaml) {
        try {
            return Files.writeString(folder.resolve("hotpart.yaml"), yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
