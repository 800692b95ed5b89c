package dev.hotpart.insight.rule;

import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.expression.Action;
import dev.hotpart.core.expression.DocumentPath;
import dev.hotpart.core.expression.Operand;
import dev.hotpart.core.item.ListValue;
import dev.hotpart.core.item.MapValue;
import dev.hotpart.core.item.NumberValue;
import dev.hotpart.core.item.SetValue;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.item.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Guesses whether a value that was written was worked out from one that was read. The server cannot see the code. */
final class Derivation {
    private static final Pattern LIST_SEPARATOR = Pattern.compile("(?s)[,;|\\n].+");
    private static final int MOST_COMPARED = 1_000;

    /** A value that a write gives to a path, whatever that held. */
    record Assignment(DocumentPath path, Value value) {
        String name() {
            return path.fromLastName().attribute();
        }
    }

    private Derivation() {}

    static List<Assignment> assignmentsOf(Write write) {
        if (write.mutation() instanceof Mutation.Put put) {
            return put.item().attributes().entrySet().stream()
                    .filter(attribute -> !write.table().key().contains(attribute.getKey()))
                    .map(attribute -> new Assignment(DocumentPath.of(attribute.getKey()), attribute.getValue()))
                    .toList();
        }
        List<Assignment> assignments = new ArrayList<>();
        if (write.mutation() instanceof Mutation.Modify modify) {
            for (Action action : modify.update().actions()) {
                if (action instanceof Action.Assign assign && assign.operand() instanceof Operand.Literal literal) {
                    assignments.add(new Assignment(assign.path(), literal.value()));
                }
            }
        }
        return assignments;
    }

    /** @param read null if the item had no such attribute */
    static boolean isMadeFrom(String name, @Nullable Value read, Value written) {
        if (written.equals(read) || !couldBeComputed(name, written)) {
            return read instanceof StringValue was && written instanceof StringValue text && extendsList(was, text);
        }
        if (written instanceof NumberValue number) {
            boolean isTally = Words.hasAny(name, Words.TALLIES);
            return read instanceof NumberValue was
                    ? step(was, number).abs().compareTo(BigDecimal.ONE) == 0
                            || (isTally && number.number().signum() != 0)
                    : read == null && isTally && number.number().compareTo(BigDecimal.ONE) == 0;
        }
        if (read instanceof MapValue was && written instanceof MapValue map) {
            return (!was.entries().isEmpty()
                            && map.entries()
                                    .entrySet()
                                    .containsAll(was.entries().entrySet()))
                    || map.entries().entrySet().stream()
                            .anyMatch(entry ->
                                    isMadeFrom(entry.getKey(), was.entries().get(entry.getKey()), entry.getValue()));
        }
        return read != null && read.type() == written.type() && keepsMost(membersOf(read), membersOf(written));
    }

    /** Whether it is of a kind that programs work out: not a status, a time or a price. */
    static boolean couldBeComputed(String name, @Nullable Value value) {
        return value instanceof NumberValue
                ? !Times.isTime(value) && !Words.endsIn(name, Words.SETTINGS)
                : value instanceof ListValue || value instanceof SetValue || value instanceof MapValue;
    }

    /** Whether a value that was made from an older one has certainly lost a change that came between. */
    static boolean leavesOut(@Nullable Value older, @Nullable Value between, Value written) {
        if (written instanceof NumberValue) {
            // Any other number may have been chosen, and not worked out.
            return written.equals(between);
        }
        Set<Value> added = new HashSet<>(membersOf(between));
        added.removeAll(membersOf(older));
        return !membersOf(written).containsAll(added);
    }

    static BigDecimal step(NumberValue from, NumberValue to) {
        return to.number().subtract(from.number());
    }

    private static boolean extendsList(StringValue was, StringValue text) {
        return !was.text().isEmpty()
                && text.text().startsWith(was.text())
                && LIST_SEPARATOR
                        .matcher(text.text().substring(was.text().length()))
                        .matches();
    }

    private static boolean keepsMost(Set<Value> read, Set<Value> written) {
        long kept = written.stream().filter(read::contains).count();
        return read.isEmpty() ? written.size() == 1 : kept > 0 && 2 * kept >= Math.min(read.size(), written.size());
    }

    private static Set<Value> membersOf(@Nullable Value collection) {
        List<? extends Value> members = collection instanceof ListValue list
                ? list.elements()
                : collection instanceof SetValue set ? set.members() : List.of();
        return members.stream().limit(MOST_COMPARED).collect(toSet());
    }
}
