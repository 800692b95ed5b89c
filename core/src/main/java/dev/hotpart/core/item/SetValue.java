package dev.hotpart.core.item;

import static dev.hotpart.core.error.ApiException.invalidParameter;
import static dev.hotpart.core.error.ApiException.validation;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of strings, numbers or binaries. It is never empty. Its members keep their order, which equality ignores. */
public final class SetValue implements Value {
    private final ValueType type;
    private final List<Scalar> members;

    /** Made when first needed, and kept, since one set may be compared with many. */
    private volatile @Nullable List<Scalar> sorted;

    private SetValue(ValueType type, List<Scalar> members) {
        this.type = type;
        this.members = List.copyOf(members);
    }

    /** @throws ApiException if there are no members, or duplicates */
    public static SetValue of(ValueType type, List<Scalar> members) {
        if (members.isEmpty()) {
            throw invalidParameter(
                    switch (type) {
                        case SS -> "An string set  may not be empty";
                        case NS -> "An number set  may not be empty";
                        default -> "Binary sets should not be empty";
                    });
        }
        if (!members.stream().allMatch(new TreeSet<Scalar>()::add)) {
            throw switch (type) {
                case SS -> invalidParameter(quoted(members) + " contains duplicates.");
                case NS -> validation("Input collection contains duplicates");
                default -> invalidParameter(quoted(members) + "of type BS contains duplicates.");
            };
        }
        return new SetValue(type, members);
    }

    private static String quoted(List<Scalar> members) {
        return members.stream().map(Scalar::text).collect(joining(", ", "Input collection [", "]"));
    }

    @Override
    public ValueType type() {
        return type;
    }

    public List<Scalar> members() {
        return members;
    }

    public SetValue union(SetValue other) {
        Set<Scalar> seen = new TreeSet<>(members);
        return new SetValue(
                type,
                Stream.concat(members.stream(), other.members.stream().filter(seen::add))
                        .toList());
    }

    /** Null when nothing is left. */
    public @Nullable SetValue without(SetValue other) {
        Set<Scalar> unwanted = new TreeSet<>(other.members);
        List<Scalar> rest =
                members.stream().filter(member -> !unwanted.contains(member)).toList();
        return rest.isEmpty() ? null : new SetValue(type, rest);
    }

    @Override
    public int size() {
        int size = 0;
        for (Scalar member : members) {
            size += member.size();
        }
        return size;
    }

    public List<Scalar> sorted() {
        List<Scalar> inOrder = sorted;
        if (inOrder == null) {
            inOrder = members.stream().sorted().toList();
            sorted = inOrder;
        }
        return inOrder;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SetValue that
                && type == that.type
                && members.size() == that.members.size()
                && (members.equals(that.members) || sorted().equals(that.sorted()));
    }

    @Override
    public int hashCode() {
        return members.stream().mapToInt(Scalar::hashCode).sum();
    }

    @Override
    public String toString() {
        return type + members.toString();
    }
}
