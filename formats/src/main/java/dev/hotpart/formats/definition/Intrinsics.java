package dev.hotpart.formats.definition;

import static java.util.stream.Collectors.joining;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Evaluates CloudFormation's functions, in their long and short forms. {@code AWS::NoValue} is a null node. */
final class Intrinsics {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(!?)([^${}]*+)}");
    private static final Pattern DYNAMIC_REFERENCE = Pattern.compile("\\{\\{resolve:([^{}]*+)}}");

    private static final Pattern LOOP_VARIABLE = Pattern.compile("([$&])\\{([^{}]*+)}");

    private final Template template;
    private final ResolutionBudget budget;

    Intrinsics(Template template, ResolutionBudget budget) {
        this.template = template;
        this.budget = budget;
    }

    static Node text(Node at, String text) {
        return Node.scalar(at.place(), at.name(), Node.Kind.STRING, text);
    }

    Node resolve(Node node, Map<String, Node> variables) {
        Node value = budget.step(node, () -> evaluate(node, variables));
        return value.at(Unresolved.is(value) ? value.place() : node.place(), node.name());
    }

    /** The entries of a mapping, with each {@code Fn::ForEach} replaced by what it yields. */
    List<Template.Scoped> unrolled(Node mapping, Map<String, Node> variables) {
        List<Template.Scoped> entries = new ArrayList<>();
        mapping.entries().forEach((key, entry) -> {
            if (!key.startsWith(Template.FOR_EACH)) {
                entries.add(new Template.Scoped(entry.at(entry.place(), keyWith(entry, variables)), variables));
                return;
            }
            List<Node> loop = arguments(entry, key, 3);
            for (Node value : Unresolved.refuse(resolve(loop.get(1), variables)).elements()) {
                Map<String, Node> inner = new HashMap<>(variables);
                inner.put(loop.get(0).text(), Unresolved.refuse(value));
                entries.addAll(budget.step(entry, () -> unrolled(loop.get(2), inner)));
            }
        });
        return entries;
    }

    /** The branch that an {@code If} takes, itself unresolved. Any other node is left as it is. */
    Node branch(Node node, Map<String, Node> variables) {
        Node given = "!If".equals(node.tag()) ? node : node.find("Fn::If");
        if (given == null) {
            return node;
        }
        List<Node> branches = arguments(given, "If", 3);
        Node condition = Unresolved.refuse(template.condition(resolve(branches.get(0), variables)));
        return branch(branches.get(condition.bool() ? 1 : 2), variables);
    }

    private String keyWith(Node entry, Map<String, Node> variables) {
        return LOOP_VARIABLE.matcher(budget.copying(entry, entry.name())).replaceAll(found -> {
            Node variable = variables.get(found.group(2));
            if (variable == null) {
                return "$0";
            }
            String value = budget.copying(entry, variable.text());
            return Matcher.quoteReplacement(found.group(1).equals("&") ? value.replaceAll("[^A-Za-z0-9]", "") : value);
        });
    }

    private Node evaluate(Node node, Map<String, Node> variables) {
        String tag = node.tag();
        if (Unresolved.is(node)) {
            return node;
        }
        if (tag != null) {
            return call(tag.substring(1), node.withTag(null), variables);
        }
        if (node.isList()) {
            return Node.list(
                    node.place(),
                    node.name(),
                    node.elements().stream()
                            .map(each -> resolve(each, variables))
                            .filter(each -> !each.isNull())
                            .toList());
        }
        if (!node.isMap()) {
            return node.isNull() ? node : withDynamicReferences(node, budget.copying(node, node.text()));
        }
        String first = node.entries().keySet().stream().findFirst().orElse("");
        boolean isFunction = first.equals("Ref")
                || (first.equals("Condition") && node.get(first).isScalar())
                || (first.startsWith("Fn::") && !first.startsWith(Template.FOR_EACH));
        if (isFunction && node.entries().size() == 1) {
            return call(first.replace("Fn::", ""), node.get(first), variables);
        }
        Members members = new Members(node);
        for (Template.Scoped entry : unrolled(node, variables)) {
            Node value = resolve(entry.node(), entry.variables());
            members.put(value.name(), value.isNull() ? null : value);
        }
        return members.node();
    }

    private Node call(String function, Node given, Map<String, Node> variables) {
        if (function.equals("If")) {
            List<Node> branches = arguments(given, function, 3);
            Node condition = template.condition(resolve(branches.get(0), variables));
            return Unresolved.is(condition) ? condition : resolve(branches.get(condition.bool() ? 1 : 2), variables);
        }
        if (function.equals("Sub")) {
            return substitute(given, variables);
        }
        Node argument = resolve(given, variables);
        return decided(function, argument)
                .or(() -> Unresolved.in(argument))
                .orElseGet(() -> apply(function, argument, variables));
    }

    /** One false operand settles And, and one true operand Or, whatever the others are. */
    private static Optional<Node> decided(String function, Node operands) {
        return (function.equals("And") || function.equals("Or")) && operands.isList()
                ? operands.elements().stream()
                        .filter(each -> !Unresolved.is(each) && each.bool() == function.equals("Or"))
                        .findFirst()
                : Optional.empty();
    }

    private Node apply(String function, Node argument, Map<String, Node> variables) {
        return switch (function) {
            case "Ref" -> reference(argument.text(), argument, variables);
            case "Condition" -> template.condition(argument);
            case "GetAtt" ->
                template.deployed(argument.oneOrMany().stream().map(Node::text).collect(joining(".")), argument);
            case "ImportValue" -> template.imported(argument.text(), argument);
            case "FindInMap" -> findInMap(argument, variables);
            case "Join" -> {
                List<Node> parts = arguments(argument, function, 2);
                String separator = parts.get(0).text();
                yield withDynamicReferences(
                        argument,
                        parts.get(1).elements().stream()
                                .map(part -> {
                                    budget.copying(argument, separator);
                                    return budget.copying(argument, part.text());
                                })
                                .collect(joining(separator)));
            }
            case "Split" -> {
                List<Node> parts = arguments(argument, function, 2);
                budget.searching(argument, parts.get(1).text(), parts.get(0).text());
                yield Node.list(
                        argument.place(),
                        argument.name(),
                        Stream.of(parts.get(1)
                                        .text()
                                        .split(Pattern.quote(parts.get(0).text()), -1))
                                .map(part -> text(argument, budget.copying(argument, part)))
                                .toList());
            }
            case "Select" -> {
                List<Node> parts = arguments(argument, function, 2);
                yield parts.get(1).elements().stream()
                        .skip(parts.get(0).count())
                        .findFirst()
                        .orElseGet(() -> Unresolved.because(
                                argument,
                                "Select has no element " + parts.get(0).text() + "."));
            }
            case "Length" -> text(argument, String.valueOf(argument.elements().size()));
            case "Equals" -> {
                List<Node> sides = arguments(argument, function, 2);
                yield text(argument, String.valueOf(comparable(sides.get(0)).equals(comparable(sides.get(1)))));
            }
            case "Not" ->
                text(
                        argument,
                        String.valueOf(!arguments(argument, function, 1).get(0).bool()));
            case "And", "Or" -> text(argument, String.valueOf(function.equals("And")));
            default ->
                Unresolved.because(argument, "Hotpart cannot evaluate the function " + BadFile.quoted(function) + ".");
        };
    }

    private static String comparable(Node side) {
        return side.kind() == Node.Kind.BOOLEAN ? side.text().toLowerCase(Locale.ROOT) : side.text();
    }

    private Node reference(String name, Node at, Map<String, Node> variables) {
        if (name.equals("AWS::NoValue")) {
            return Node.scalar(at.place(), at.name(), Node.Kind.NULL, "");
        }
        // The value is resolved again for each reference, so that each counts its size against the budget.
        return resolve(variables.containsKey(name) ? variables.get(name) : template.reference(name, at), Map.of());
    }

    private Node findInMap(Node argument, Map<String, Node> variables) {
        List<Node> parts = arguments(argument, "FindInMap", 3);
        String[] path = parts.stream().limit(3).map(Node::text).toArray(String[]::new);
        return template.mapping(path)
                .map(value -> resolve(value, variables))
                .or(() -> parts.stream()
                        .skip(3)
                        .findFirst()
                        .map(options -> options.optional("DefaultValue")
                                .orElseGet(() -> reference("AWS::NoValue", options, variables))))
                .orElseGet(() -> Unresolved.because(
                        argument, "the template's Mappings have no " + BadFile.quoted(String.join(".", path)) + "."));
    }

    private Node substitute(Node given, Map<String, Node> outer) {
        Map<String, Node> variables = new HashMap<>(outer);
        Node pattern = given.isList() ? arguments(given, "Sub", 1).get(0) : given;
        given.oneOrMany().stream()
                .skip(1)
                .forEach(own -> own.entries().forEach((name, value) -> variables.put(name, resolve(value, outer))));
        if (Unresolved.is(pattern)) {
            return pattern;
        }
        Node replaced = replace(
                given,
                pattern.text(),
                PLACEHOLDER,
                found -> found.group(1).isEmpty()
                        ? reference(found.group(2).strip(), given, variables)
                        : text(given, "${" + found.group(2) + "}"));
        return Unresolved.is(replaced) ? replaced : withDynamicReferences(given, replaced.text());
    }

    private Node withDynamicReferences(Node at, String text) {
        boolean isUnchanged = at.isScalar() && text.equals(at.text()) && !text.contains("{{resolve:");
        return isUnchanged ? at : replace(at, text, DYNAMIC_REFERENCE, found -> template.deployed(found.group(1), at));
    }

    private Node replace(Node at, String text, Pattern pattern, Function<MatchResult, Node> replacement) {
        StringBuilder result = new StringBuilder();
        Matcher found = pattern.matcher(budget.copying(at, text));
        while (found.find()) {
            Node value = replacement.apply(found);
            if (Unresolved.is(value)) {
                return value;
            }
            found.appendReplacement(
                    result, Matcher.quoteReplacement(budget.copying(at, value.isNull() ? "" : value.text())));
        }
        return text(at, found.appendTail(result).toString());
    }

    private static List<Node> arguments(Node list, String function, int count) {
        if (!list.isList() || list.elements().size() < count) {
            throw list.problem(function + " takes a list of " + count + ".");
        }
        return list.elements();
    }
}
