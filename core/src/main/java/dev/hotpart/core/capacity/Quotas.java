package dev.hotpart.core.capacity;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.table.Direction;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Provisioning;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableOptions;
import dev.hotpart.core.table.Throughput;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The limits that an AWS account puts on creating and changing tables. */
public final class Quotas {
    private static final int FREE_DECREASES_A_DAY = 4;
    private static final Duration DECREASE_INTERVAL = Duration.ofHours(1);

    private final Model model;

    public Quotas(Model model) {
        this.model = model;
    }

    /** @param account every table of the account, which may include an earlier version of this one */
    public void checkFits(Table table, Collection<Table> account) {
        List<Table> all = Stream.concat(
                        Stream.of(table), account.stream().filter(other -> other.space() != table.space()))
                .toList();
        if (all.size() > model.whole(Setting.ACCOUNT_QUOTA_TABLES)) {
            throw exceeded(
                    "There is a limit of " + model.whole(Setting.ACCOUNT_QUOTA_TABLES) + " tables per subscriber");
        }
        for (Direction direction : Direction.values()) {
            String units = direction == Direction.READ ? "ReadCapacityUnits" : "WriteCapacityUnits";
            long most = throughputs(table)
                    .mapToLong(each -> each.warm().of(direction))
                    .max()
                    .orElse(0);
            if (most > model.whole(Setting.TABLE_QUOTA_UNITS)) {
                throw exceeded(
                        "The requested %s, %d, is above the per table maximum for the account. Per table maximum: %d."
                                .formatted(units, most, model.whole(Setting.TABLE_QUOTA_UNITS)));
            }
            long total = all.stream()
                    .flatMap(Quotas::throughputs)
                    .mapToLong(each -> each.provisioned().of(direction))
                    .sum();
            if (total > model.whole(Setting.ACCOUNT_QUOTA_UNITS)) {
                throw exceeded(
                        "This request would have caused the %s limit to be exceeded for the account. Requested: %d. Limit: %d."
                                .formatted(units, total, model.whole(Setting.ACCOUNT_QUOTA_UNITS)));
            }
        }
    }

    /** Checks how often throughput is lowered, and how often the table becomes on-demand. */
    public void checkChange(Table before, Table after, Instant now) {
        checkDecrease(before.provisioning(), after.provisioning(), now);
        for (GlobalIndex index : after.globalIndexes()) {
            if (before.index(index.name()) instanceof GlobalIndex old) {
                checkDecrease(old.provisioning(), index.provisioning(), now);
            }
        }
        List<Instant> switches = before.options().onDemandSince();
        if (!before.isOnDemand()
                && after.provisioning().target().onDemand()
                && switches.size() >= TableOptions.SWITCHES_A_DAY) {
            Instant allowed = switches.get(0).plus(Duration.ofDays(1));
            if (isWithin(Duration.ofDays(1), switches.get(0), now)) {
                throw exceeded("Update to PayPerRequest mode are limited to " + TableOptions.SWITCHES_A_DAY
                        + " times in 1 day(s). Next update can be made at " + allowed);
            }
        }
    }

    /** Whether a table or GSI may be provisioned lower now: four times in a UTC day, then hourly. */
    public static boolean mayDecrease(Provisioning provisioning, Instant now) {
        Instant last = provisioning.lastDecrease();
        return last == null
                || provisioning.decreasesToday(now) < FREE_DECREASES_A_DAY
                || !isWithin(DECREASE_INTERVAL, last, now);
    }

    /**
     * Whether less than an interval has passed since a change. One that is stamped with a time yet to come was made
     * before a restart, on a clock that had been moved, and holds nothing up.
     */
    public static boolean isWithin(Duration interval, Instant change, Instant now) {
        return !now.isBefore(change) && now.isBefore(change.plus(interval));
    }

    private static void checkDecrease(Provisioning before, Provisioning after, Instant now) {
        if (before.pending() == null && before.wouldDecrease(after.target()) && !mayDecrease(before, now)) {
            throw exceeded("Provisioned throughput decreases are limited within a given UTC day. After the first 4 "
                    + "decreases, each subsequent decrease in the same UTC day can be performed at most once every "
                    + "3600 seconds. Number of decreases today: " + before.decreasesToday(now) + ". Last decrease at "
                    + before.lastDecrease());
        }
    }

    private static Stream<Throughput> throughputs(Table table) {
        return Stream.concat(
                        Stream.of(table.provisioning()),
                        table.globalIndexes().stream().map(GlobalIndex::provisioning))
                .map(Provisioning::target);
    }

    public static ApiException exceeded(String detail) {
        return new ApiException(ErrorType.LIMIT_EXCEEDED, "Subscriber limit exceeded: " + detail);
    }
}
