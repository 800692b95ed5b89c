package dev.hotpart.runtime.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.hotpart.core.capacity.Price;
import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Documents;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.Quantities;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Rule;
import dev.hotpart.insight.rule.Rules;
import dev.hotpart.insight.rule.Threshold;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code hotpart.yaml}. */
public final class ConfigFile {
    private static final String OFF = "off";
    private static final String SEVERITY = "severity";
    private static final List<String> SEVERITIES = List.of("error", "warning", "note", OFF);

    private ConfigFile() {}

    /** @throws BadFile if it cannot be read, or holds anything that is not a known key with a valid value */
    public static Configuration read(Path file) {
        Node root = Documents.read(file).withKeys("model", "rules", "strict", "suppress", "prices", "access-patterns");
        Map<String, Rule> rules = Rules.all().stream().collect(toMap(Rule::id, rule -> rule));
        return new Configuration(
                root.optional("model").map(ConfigFile::model).orElse(Model.DEFAULT),
                new AdvisorSettings(
                        root.optional("rules")
                                .map(section -> rules(section, rules))
                                .orElse(Map.of()),
                        root.optional("suppress").stream()
                                .flatMap(section -> section.oneOrMany().stream())
                                .map(entry -> suppression(entry, rules.keySet()))
                                .toList(),
                        root.optional("strict").map(Node::bool).orElse(false)),
                root.optional("prices").map(ConfigFile::prices).orElse(UnaryOperator.identity()),
                root.optional("access-patterns").map(DeclaredPattern::read).orElse(List.of()));
    }

    private static Model model(Node section) {
        Node given =
                section.withKeys(Stream.of(Setting.values()).map(Setting::key).toList());
        Model model = Model.DEFAULT;
        for (Setting setting : Setting.values()) {
            Node value = given.entries().get(setting.key());
            if (value != null) {
                model = model.with(
                        setting,
                        value.as(text -> Quantities.parse(text, setting.unit()), Quantities.expected(setting.unit())));
            }
        }
        return model;
    }

    private static Map<String, AdvisorSettings.RuleSettings> rules(Node section, Map<String, Rule> rules) {
        return section.withKeys(rules.keySet()).entries().values().stream()
                .collect(toMap(Node::name, entry -> rule(entry, requireNonNull(rules.get(entry.name())))));
    }

    /** A rule is given a severity alone, or a mapping of that and its thresholds. */
    private static AdvisorSettings.RuleSettings rule(Node entry, Rule rule) {
        Node severity = entry;
        Map<String, Double> thresholds = new HashMap<>();
        if (!entry.isScalar()) {
            Node given = entry.withKeys(Stream.concat(
                            Stream.of(SEVERITY), rule.thresholds().stream().map(Threshold::key))
                    .toList());
            severity = given.entries().get(SEVERITY);
            for (Threshold threshold : rule.thresholds()) {
                Node value = given.entries().get(threshold.key());
                if (value != null) {
                    thresholds.put(threshold.key(), amount(value, threshold.unit()));
                }
            }
        }
        // Tools that rewrite YAML turn off into false.
        String level =
                severity == null ? null : severity.text().equalsIgnoreCase("false") ? OFF : severity.oneOf(SEVERITIES);
        return new AdvisorSettings.RuleSettings(
                !OFF.equals(level),
                level == null || level.equals(OFF) ? null : Severity.valueOf(level.toUpperCase(Locale.ROOT)),
                thresholds);
    }

    private static double amount(Node value, Threshold.Unit unit) {
        return switch (unit) {
            case COUNT -> (double) value.count();
            case NUMBER -> value.number();
            case BYTES -> (double) value.bytes();
            case MILLIS -> (double) value.millis();
            case SHARE -> value.share();
        };
    }

    private static AdvisorSettings.Suppression suppression(Node entry, Set<String> rules) {
        Node given = entry.withKeys("rule", "table", "index", "operation", "shape", "reason");
        Function<String, @Nullable String> glob =
                key -> given.entries().containsKey(key) ? given.get(key).text() : null;
        return new AdvisorSettings.Suppression(
                given.get("rule").oneOf(rules),
                glob.apply("table"),
                glob.apply("index"),
                glob.apply("operation"),
                glob.apply("shape"),
                given.get("reason")
                        .as(text -> text.isBlank() ? null : text.strip(), "a few words on why this is accepted"));
    }

    private static UnaryOperator<Prices> prices(Node section) {
        Node given = section.withKeys(Stream.concat(
                        Stream.of("as-of", "region"), Stream.of(Price.values()).map(Price::key))
                .toList());
        Prices prices = Prices.listed();
        for (Price price : Price.values()) {
            Node value = given.entries().get(price.key());
            if (value != null) {
                prices = prices.with(price, value.as(ConfigFile::dollars, "an amount of US dollars, such as 0.625"));
            }
        }
        Prices chosen = new Prices(
                given.optional("as-of").map(Node::text).orElse(prices.asOf()),
                given.optional("region").map(Node::text).orElse(prices.region()),
                prices.dollars());
        return listed -> chosen;
    }

    /** A comma is refused: no price is in the thousands, so it would be a decimal one. */
    private static @Nullable Double dollars(String text) {
        return text.contains(",") ? null : Quantities.number(text.replace("$", ""));
    }
}
