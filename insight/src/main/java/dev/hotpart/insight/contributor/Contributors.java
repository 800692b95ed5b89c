package dev.hotpart.insight.contributor;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Call;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.capacity.Charge;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.item.Scalar;
import dev.hotpart.core.table.ContributorInsights;
import dev.hotpart.core.table.ContributorInsights.Rule;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.KeySchema;
import dev.hotpart.core.table.Keyed;
import dev.hotpart.core.table.Table;
import dev.hotpart.insight.sketch.TopKeys;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranks keys. Every table and GSI has its partition keys ranked by each {@link Measure}; one with Contributor Insights
 * on also has its rules, which count as DynamoDB's do. It is safe to use from any thread.
 */
public final class Contributors {
    /** Contributor Insights counts a write unit as three read units, the ratio of a partition's limits. */
    private static final int WRITE_WEIGHT = 3;

    public enum Measure {
        READ_UNITS,
        WRITE_UNITS,
        /** Whether enforced or not. A write that a GSI throttles counts against its table's key. */
        THROTTLES
    }

    /** @param ranking a measure or a rule */
    private record Track(
            long space, Enum<?> ranking, @Nullable Instant since) {}

    private final KeyHistory<Track> history = new KeyHistory<>();

    public void record(Call call) {
        for (Access access : call.accesses()) {
            for (Charge charge : access.charges()) {
                if (charge.key() != null) {
                    recordCharge(call, charge, charge.key());
                }
            }
            Item key = access.throttles().isEmpty() ? null : access.intent().keyAttributes();
            if (key != null) {
                recordThrottle(call, access, key);
            }
        }
    }

    /** The partition keys of a table or GSI, heaviest first, over the minutes that a range of time touches. */
    public List<TopKeys.Entry<List<Scalar>>> top(Keyed payer, Measure measure, long from, long to) {
        return KeyMinute.ranking(history.read(new Track(payer.space(), measure, null), from, to));
    }

    /** What a rule has counted, oldest minute first. */
    public List<KeyMinute> minutes(InsightRule rule, long from, long to) {
        return history.read(new Track(rule.payer().space(), rule.kind(), rule.since()), from, to);
    }

    public void forgetTraffic() {
        history.clear();
    }

    private void recordCharge(Call call, Charge charge, Item key) {
        boolean write = charge.direction() == Direction.WRITE;
        Keyed payer = charge.payer();
        add(call, payer, write ? Measure.WRITE_UNITS : Measure.READ_UNITS, key, charge.units());
        ContributorInsights setting = settingFor(call, charge.table(), payer);
        if (setting != null && setting.mode() == ContributorInsights.Mode.ACCESSED_AND_THROTTLED_KEYS) {
            addToRules(call, payer, setting, Rule.PKC, Rule.SKC, key, charge.units() * (write ? WRITE_WEIGHT : 1));
        }
    }

    private void recordThrottle(Call call, Access access, Item key) {
        Intent intent = access.intent();
        Keyed payer = intent.source() instanceof GlobalIndex index ? index : intent.table();
        add(call, payer, Measure.THROTTLES, key, 1);
        ContributorInsights setting = settingFor(call, intent.table(), payer);
        if (setting != null
                && access.result() == Access.Result.THROTTLED
                && access.throttles().stream()
                        .anyMatch(throttle -> throttle.payer().space() == payer.space())) {
            addToRules(call, payer, setting, Rule.PKT, Rule.SKT, key, 1);
        }
    }

    private void add(Call call, Keyed payer, Measure measure, Item key, double weight) {
        history.add(
                new Track(payer.space(), measure, null),
                call.time(),
                payer.key().partitionValues(key),
                weight);
    }

    /** A Query names no sort key, so only the rule on partition keys counts it. */
    private void addToRules(
            Call call,
            Keyed payer,
            ContributorInsights setting,
            Rule byPartition,
            Rule byItem,
            Item key,
            double weight) {
        KeySchema schema = payer.key();
        history.add(
                new Track(payer.space(), byPartition, setting.since()),
                call.time(),
                schema.partitionValues(key),
                weight);
        if (!schema.sort().isEmpty() && schema.covers(key)) {
            history.add(new Track(payer.space(), byItem, setting.since()), call.time(), schema.values(key), weight);
        }
    }

    /** Null if no rule is to count the call. DynamoDB's rules do not see PartiQL. */
    private static @Nullable ContributorInsights settingFor(Call call, Table table, Keyed payer) {
        ContributorInsights setting = table.options().insights().isEmpty() ? null : table.contributorInsights(payer);
        return setting != null && setting.enabled() && !call.traits().isPartiQl() ? setting : null;
    }
}
