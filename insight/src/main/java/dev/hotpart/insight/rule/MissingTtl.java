package dev.hotpart.insight.rule;

import static dev.hotpart.insight.text.Figures.count;
import static java.util.Objects.requireNonNull;

import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.item.Value;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.ObservedItem;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.report.Severity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Items say when they expire, and nothing deletes them. */
final class MissingTtl extends Rule {
    private static final Pattern EXPIRY_NAME = Pattern.compile(
            "(?i)_?(?:ttl|exp|time_?to_?live|(?:expires?|expiry|expiration)_?(?:at|on|after|time|timestamp|date|epoch)?|(?:delete|purge)_?(?:at|after)|valid_?until)");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final int LONGEST_NAME = 22;

    private final Map<TableEvidence, Cases> items = new LinkedHashMap<>();
    private final Map<TableEvidence, String> attributes = new HashMap<>();

    MissingTtl() {
        super("missing-ttl", Severity.NOTE, "Items hold an expiry time, and TTL is off");
    }

    @Override
    public void inspect(ObservedItem observed) {
        if (observed.sampled() && observed.definition().enabledTimeToLive() == null) {
            observed.item().attributes().forEach((name, value) -> {
                if (name.length() <= LONGEST_NAME
                        && isTime(value)
                        && EXPIRY_NAME.matcher(name).matches()) {
                    Cases.in(items, observed.table()).add(observed);
                    attributes.putIfAbsent(observed.table(), name);
                }
            });
        }
    }

    @Override
    void assess(Assessment assessment) {
        items.forEach((table, cases) -> {
            String attribute = Names.quoted(requireNonNull(attributes.get(table)));
            if (table.definition().enabledTimeToLive() == null) {
                assessment
                        .on(table)
                        .report(
                                cases,
                                "TTL is off, yet " + attribute + " looks like an expiry time in "
                                        + count(cases.count(), "sampled item")
                                        + ". Expired items are stored, and paid for, for ever.",
                                "Turn on TTL for " + attribute
                                        + ", as a Number of epoch seconds. Its deletes are free.");
            }
        });
    }

    /** Epoch seconds or milliseconds since 2001, or a date. */
    private static boolean isTime(Value value) {
        if (value instanceof NumberValue number) {
            double time = number.number().doubleValue();
            return (time >= 1e9 && time < 1e10) || (time >= 1e12 && time < 1e13);
        }
        return value instanceof StringValue text && DATE.matcher(text.text()).matches();
    }
}
