package dev.hotpart.core.operation.data;

import static dev.hotpart.core.error.ApiException.validation;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.capacity.Throttle;
import dev.hotpart.core.capacity.Throttled;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.memory.MemoryShortage;
import dev.hotpart.core.store.RowKey;
import dev.hotpart.core.table.PrimaryKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs the members of a batch one by one. It succeeds in part if any does, and fails only if each is throttled or finds
 * no memory.
 */
final class Batch<T extends Intent> {
    /** @param table as the request names it, which the reply repeats */
    record Member<T extends Intent>(String table, T intent, RowKey row) {}

    private final List<Member<T>> members = new ArrayList<>();
    private final Set<RowKey> rows = new HashSet<>();

    void add(String table, T intent, PrimaryKey key) {
        if (!rows.add(key.row())) {
            throw duplicates();
        }
        members.add(new Member<>(table, intent, key.row()));
    }

    List<T> intents() {
        return members.stream().map(Member::intent).toList();
    }

    static ApiException duplicates() {
        return validation("Provided list of item keys contains duplicates");
    }

    /**
     * Returns the members that are left unprocessed.
     *
     * @param work does one member, or returns false to leave it
     */
    List<Member<T>> run(Exchange exchange, Predicate<Member<T>> work) {

        int withheld = exchange.interference()
                .withheld(members.stream().map(Member::row).toList());
        List<Member<T>> unprocessed = new ArrayList<>();
        List<Throttle> throttles = new ArrayList<>();
        MemoryShortage shortage = null;
        for (int i = 0; i < members.size(); i++) {
            Member<T> member = members.get(i);
            try {
                if (i == withheld) {
                    exchange.record(Access.without(member.intent(), Access.Result.UNPROCESSED, List.of()));
                    unprocessed.add(member);
                } else if (!work.test(member)) {
                    unprocessed.add(member);
                }
            } catch (Throttled throttled) {
                throttles.addAll(throttled.throttles());
                unprocessed.add(member);
            } catch (MemoryShortage refusal) {
                shortage = refusal;
                exchange.record(Access.without(member.intent(), Access.Result.UNPROCESSED, List.of()));
                unprocessed.add(member);
            }
        }
        if (unprocessed.size() == members.size()) {
            throw shortage == null ? new Throttled(throttles) : shortage;
        }
        return unprocessed;
    }
}
