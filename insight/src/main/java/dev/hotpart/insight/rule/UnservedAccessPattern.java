package dev.hotpart.insight.rule;

import dev.hotpart.core.table.Index;
import dev.hotpart.core.table.KeyAttribute;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.evidence.Names;
import dev.hotpart.insight.evidence.TableEvidence;
import dev.hotpart.insight.plan.ReadPlan;
import dev.hotpart.insight.plan.ReadRequirement;
import dev.hotpart.insight.report.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An access pattern that the team declares needs a Scan, a filter, a sort or a second read. */
final class UnservedAccessPattern extends Rule {
    private static final Pattern NEUTRAL_NAME =
            Pattern.compile("(?i)(?:gsi\\W?\\d*[-_]?)?(?:pk|(?:hash|partition)_?key)\\d*");

    UnservedAccessPattern() {
        super(
                "unserved-access-pattern",
                Severity.WARNING,
                "No key or index answers a declared access pattern",
                Need.DEFINITION_FILES);
    }

    @Override
    void assess(Assessment assessment) {
        for (TableEvidence table : assessment.tables()) {
            for (ReadPlan plan : table.design() == null
                    ? List.<ReadPlan>of()
                    : table.design().plans()) {
                if (!plan.isServed()) {
                    assessment
                            .onDeclared(table, plan)
                            .report(
                                    1,
                                    shortfall(plan),
                                    fix(table.definition(), plan) + hint(table.definition(), plan.requirement()));
                }
            }
        }
    }

    private static String shortfall(ReadPlan plan) {
        ReadRequirement requirement = plan.requirement();
        if (plan.read() == ReadPlan.Read.SCAN) {
            return "No partition key" + (requirement.consistent() ? " that can be read consistently" : "")
                    + " is made of what the caller knows ("
                    + (requirement.known().isEmpty() ? "nothing" : Names.quoted(requirement.known()))
                    + "), so it needs a Scan, which pays for the whole table each time.";
        }
        List<String> gaps = new ArrayList<>();
        if (!plan.filtered().isEmpty()) {
            gaps.add("It needs a filter on " + Names.quoted(plan.filtered())
                    + ", and pays for the items that the filter drops.");
        }
        if (!plan.isSorted() && requirement.order() != null) {
            gaps.add("It is not sorted by " + Names.quoted(requirement.order().attribute())
                    + ", so every page must be read before the first item is known.");
        }
        if (!plan.unprojected().isEmpty()) {
            gaps.add("It does not project " + Names.quoted(plan.unprojected()) + ", so each item takes a second read.");
        }
        return "The nearest is a Query of "
                + (plan.source() instanceof Index ? "the index " + plan.source().name() : "the table") + ". "
                + String.join(" ", gaps);
    }

    private static String fix(Table table, ReadPlan plan) {
        ReadRequirement requirement = plan.requirement();
        if (plan.read() == ReadPlan.Read.QUERY && plan.filtered().isEmpty() && plan.isSorted()) {
            return "Replace the index with one that also projects " + Names.quoted(plan.unprojected()) + ".";
        }
        String orderedBy = requirement.order() == null
                        || requirement.known().contains(requirement.order().attribute())
                ? null
                : requirement.order().attribute();
        String sortKey = requirement.range() == null ? orderedBy : requirement.range();
        String sorted = sortKey == null ? "" : ", sorted by " + Names.quoted(sortKey);
        String conflict = orderedBy == null || orderedBy.equals(sortKey)
                ? ""
                : " No key gives a range of one attribute in the order of another, so sort what it returns.";
        if (requirement.consistent()) {
            return "A GSI cannot be read consistently. Key the table or an LSI on "
                    + (requirement.known().isEmpty() ? "a fixed value" : Names.quoted(requirement.known())) + sorted
                    + ", or accept an eventual read." + conflict;
        }
        return (requirement.known().isEmpty()
                        ? "Add a GSI" + (table.globalIndexes().isEmpty() ? "" : " or overload one,")
                                + " under a few fixed shard keys" + sorted + ", and query those."
                        : "Add a GSI on " + Names.quoted(requirement.known()) + sorted + ".")
                + conflict;
    }

    /** The usual reasons that a sound design is declared in a way that cannot match it. */
    private static String hint(Table table, ReadRequirement requirement) {
        List<String> keys =
                table.attributeDefinitions().stream().map(KeyAttribute::name).toList();
        for (String key : keys) {
            if (!requirement.known().contains(key)
                    && requirement.known().stream().anyMatch(key::equalsIgnoreCase)) {
                return " Or correct the pattern, since the table spells it " + Names.quoted(key) + ".";
            }
        }
        return keys.stream()
                .filter(key -> requirement.composedOf().isEmpty()
                        && !requirement.known().contains(key)
                        && NEUTRAL_NAME.matcher(key).matches())
                .findFirst()
                .map(key -> " If " + Names.quoted(key)
                        + " is built from other attributes, say how under the pattern's 'keys'.")
                .orElse("");
    }
}
