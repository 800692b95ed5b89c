package dev.hotpart.core.expression;

import static java.util.stream.Collectors.joining;

import dev.hotpart.core.item.BinaryValue;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.ListValue;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.item.SetValue;
import dev.hotpart.core.item.StringValue;
import dev.hotpart.core.item.Substrings;
import dev.hotpart.core.item.Value;
import dev.hotpart.core.item.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A term that is true or false of an item. An item that does not exist is tested as an empty one. */
public sealed interface Condition extends Term {
    boolean test(Item item);

    /** All of the conditions, or null if there are none. */
    static @Nullable Condition allOf(List<Condition> conditions) {
        return conditions.isEmpty() ? null : conditions.size() == 1 ? conditions.get(0) : new And(conditions);
    }

    /** The conditions that are joined by AND at the top of this one, however they are bracketed. */
    default List<Condition> conjuncts() {
        return List.of(this);
    }

    record And(List<Condition> parts) implements Condition {
        @Override
        public boolean test(Item item) {
            return parts.stream().allMatch(part -> part.test(item));
        }

        @Override
        public List<Condition> conjuncts() {
            List<Condition> all = new ArrayList<>();
            parts.forEach(part -> all.addAll(part.conjuncts()));
            return all;
        }

        @Override
        public String shape() {
            return parts.stream()
                    .map(part -> part instanceof Or ? "(" + part.shape() + ")" : part.shape())
                    .collect(joining(" AND "));
        }
    }

    record Or(List<Condition> parts) implements Condition {
        @Override
        public boolean test(Item item) {
            return parts.stream().anyMatch(part -> part.test(item));
        }

        @Override
        public String shape() {
            return parts.stream().map(Term::shape).collect(joining(" OR "));
        }
    }

    record Not(Condition negated) implements Condition {
        @Override
        public boolean test(Item item) {
            return !negated.test(item);
        }

        @Override
        public String shape() {
            return Term.call("NOT ", parts());
        }

        @Override
        public List<Condition> parts() {
            return List.of(negated);
        }
    }

    record Compare(Operand left, Comparison comparison, Operand right) implements Condition {
        @Override
        public boolean test(Item item) {
            return comparison.holds(left.evaluate(item), right.evaluate(item));
        }

        @Override
        public String shape() {
            return left.shape() + " " + comparison.symbol() + " " + right.shape();
        }

        @Override
        public List<Operand> parts() {
            return List.of(left, right);
        }
    }

    record Between(Operand subject, Operand low, Operand high) implements Condition {
        @Override
        public boolean test(Item item) {
            Value value = subject.evaluate(item);
            return Comparison.GE.holds(value, low.evaluate(item)) && Comparison.LE.holds(value, high.evaluate(item));
        }

        @Override
        public String shape() {
            return subject.shape() + " BETWEEN " + low.shape() + " AND " + high.shape();
        }

        @Override
        public List<Operand> parts() {
            return List.of(subject, low, high);
        }
    }

    record In(Operand subject, List<Operand> options) implements Condition {
        @Override
        public boolean test(Item item) {
            Value value = subject.evaluate(item);
            return value != null && options.stream().anyMatch(option -> value.equals(option.evaluate(item)));
        }

        public Condition asEqualities() {
            return new Or(options.stream()
                    .<Condition>map(option -> new Compare(subject, Comparison.EQ, option))
                    .toList());
        }

        /** Lists of any length are one pattern. */
        @Override
        public String shape() {
            return options.stream().map(Term::shape).distinct().collect(joining(", ", subject.shape() + " IN (", ")"));
        }

        @Override
        public List<Operand> parts() {
            return Stream.concat(Stream.of(subject), options.stream()).toList();
        }
    }

    record Exists(DocumentPath path, boolean expected) implements Condition {
        @Override
        public boolean test(Item item) {
            return (path.evaluate(item) != null) == expected;
        }

        @Override
        public String shape() {
            return Term.call(expected ? "attribute_exists" : "attribute_not_exists", parts());
        }

        @Override
        public List<Operand> parts() {
            return List.of(path);
        }
    }

    record HasType(Operand subject, ValueType type) implements Condition {
        @Override
        public boolean test(Item item) {
            Value value = subject.evaluate(item);
            return value != null && value.type() == type;
        }

        @Override
        public String shape() {
            return "attribute_type(" + subject.shape() + ", ?)";
        }

        @Override
        public List<Operand> parts() {
            return List.of(subject);
        }
    }

    record BeginsWith(Operand subject, Operand prefix) implements Condition {
        @Override
        public boolean test(Item item) {
            Value value = subject.evaluate(item);
            Value start = prefix.evaluate(item);
            if (value instanceof StringValue whole && start instanceof StringValue part) {
                return whole.text().startsWith(part.text());
            }
            return value instanceof BinaryValue whole
                    && start instanceof BinaryValue part
                    && whole.bytes().startsWith(part.bytes());
        }

        @Override
        public String shape() {
            return Term.call("begins_with", parts());
        }

        @Override
        public List<Operand> parts() {
            return List.of(subject, prefix);
        }
    }

    record Contains(Operand subject, Operand sought) implements Condition {
        @Override
        public boolean test(Item item) {
            Value value = subject.evaluate(item);
            Value member = sought.evaluate(item);
            if (value instanceof StringValue whole && member instanceof StringValue part) {
                return Substrings.contains(whole.text(), part.text());
            }
            if (value instanceof BinaryValue whole && member instanceof BinaryValue part) {
                return whole.bytes().contains(part.bytes());
            }
            if (value instanceof SetValue set && member instanceof Scalar scalar) {
                return set.members().contains(scalar);
            }
            return value instanceof ListValue list && list.elements().contains(member);
        }

        @Override
        public String shape() {
            return Term.call("contains", parts());
        }

        @Override
        public List<Operand> parts() {
            return List.of(subject, sought);
        }
    }
}
