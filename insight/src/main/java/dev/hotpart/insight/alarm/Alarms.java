package dev.hotpart.insight.alarm;

import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.store.FixedSpace;
import dev.hotpart.core.store.NamedRecords;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.time.Timeline;
import dev.hotpart.insight.metrics.MetricId;
import dev.hotpart.insight.metrics.Metrics;
import dev.hotpart.insight.metrics.Minutes;
import dev.hotpart.insight.metrics.Ticker;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every alarm of an instance, kept in its store and evaluated as each minute ends. It is safe to use from any thread.
 */
public final class Alarms implements Ticker.Job {
    private static final class WatchedAlarm {
        MetricAlarm alarm;
        final @Nullable MetricId series;

        /** The end of the range that was last evaluated; zero if the alarm has been changed since. */
        long evaluatedTo;

        WatchedAlarm(MetricAlarm alarm) {
            this.alarm = alarm;
            this.series = alarm.definition().rule().metric().series(alarm.namespace());
        }
    }

    private final Metrics metrics;
    private final Ticker ticker;
    private final Timeline timeline;
    private final NamedRecords<MetricAlarm> stored;
    private final long extraPeriods;
    private final Map<String, NavigableMap<String, WatchedAlarm>> namespaces = new HashMap<>();
    private final AlarmHistory history = new AlarmHistory();

    /** Starts with the alarms that the store holds. */
    public Alarms(Metrics metrics, Ticker ticker, Timeline timeline, Store store, Model model) {
        this.metrics = metrics;
        this.ticker = ticker;
        this.timeline = timeline;
        this.stored = new NamedRecords<>(store, FixedSpace.ALARMS, MetricAlarm.class);
        this.extraPeriods = model.whole(Setting.ALARM_EXTRA_PERIODS);
        synchronized (this) {
            for (MetricAlarm alarm : stored.all()) {
                watch(alarm);
            }
        }
    }

    /** By name. */
    public synchronized List<MetricAlarm> all(String namespace) {
        return watches(namespace).values().stream().map(watch -> watch.alarm).toList();
    }

    public synchronized @Nullable MetricAlarm find(String namespace, String name) {
        WatchedAlarm watch = watches(namespace).get(name);
        return watch == null ? null : watch.alarm;
    }

    public synchronized int count(String namespace) {
        return watches(namespace).size();
    }

    /** Oldest first, deleted alarms included. */
    public synchronized List<AlarmEvent> history(String namespace) {
        return history.of(namespace);
    }

    /** An alarm that is already there keeps its state, region and tags. */
    public synchronized MetricAlarm put(
            String namespace, String region, AlarmDefinition definition, Map<String, String> tags) {
        MetricAlarm old = find(namespace, definition.name());
        MetricAlarm alarm = old == null
                ? new MetricAlarm(namespace, region, definition, now(), AlarmStatus.unchecked(now()), tags)
                : old.withDefinition(definition, now());
        replace(alarm);
        history.configured(alarm, old == null ? "Create" : "Update", now());
        return alarm;
    }

    /** This and the changes below do nothing if there is no such alarm. */
    public void enableActions(String namespace, String name, boolean enabled) {
        change(
                namespace,
                name,
                alarm -> put(namespace, alarm.region(), alarm.definition().withActionsEnabled(enabled), alarm.tags()));
    }

    public void retag(String namespace, String name, UnaryOperator<Map<String, String>> edit) {
        change(namespace, name, alarm -> replace(alarm.withTags(edit.apply(alarm.tags()))));
    }

    /** The state lasts until an evaluation gives a different one. */
    public void setState(String namespace, String name, AlarmState state, String reason, @Nullable String data) {
        change(namespace, name, alarm -> {
            if (alarm.status().state() != state) {
                watch(moved(alarm, new AlarmStatus(state, reason, data, now())));
            }
        });
    }

    public void delete(String namespace, String name) {
        change(namespace, name, alarm -> {
            stored.remove(keyOf(alarm));
            namespaces.computeIfPresent(namespace, (unused, watches) -> {
                watches.remove(name);
                return watches.isEmpty() ? null : watches;
            });
            history.configured(alarm, "Delete", now());
        });
    }

    /** Leaves every alarm as if it had just been created. */
    public synchronized void forgetTraffic() {
        everyWatch().forEach(watch -> replace(watch.alarm.withStatus(AlarmStatus.unchecked(now()))));
        history.clear();
    }

    public synchronized void deleteAll() {
        everyWatch().forEach(watch -> delete(watch.alarm.namespace(), watch.alarm.name()));
        history.clear();
    }

    @Override
    public synchronized long afterMinute(long end) {
        long next = Ticker.NEVER;
        for (WatchedAlarm watch : everyWatch()) {
            next = Math.min(next, evaluate(watch, end));
        }
        return next;
    }

    /**
     * Returns when to evaluate next. That is never once the metric has been steady for the alarm's whole range, since
     * the result cannot change until there is new data.
     */
    private long evaluate(WatchedAlarm watch, long minuteEnd) {
        AlarmRule rule = watch.alarm.definition().rule();
        long period = rule.metric().periodMillis();
        long range = (rule.periods() + extraPeriods) * period;
        long settledAt = (watch.series == null ? 0 : metrics.steadySince(watch.series)) + range;
        long end = Minutes.floor(minuteEnd, rule.evaluationInterval());
        if (watch.evaluatedTo < Math.min(settledAt, end)) {
            Evaluation evaluation = Evaluation.of(
                    rule, end, watch.series == null ? List.of() : metrics.read(watch.series, end - range, end, period));
            AlarmState state = evaluation.nextState();
            if (state != null && state != watch.alarm.status().state()) {
                watch.alarm = moved(watch.alarm, Reasons.status(evaluation, state, now()));
            }
            watch.evaluatedTo = end;
        }
        return watch.evaluatedTo < settledAt ? end + rule.evaluationInterval() : Ticker.NEVER;
    }

    private synchronized void change(String namespace, String name, Consumer<MetricAlarm> change) {
        Optional.ofNullable(find(namespace, name)).ifPresent(change);
    }

    private MetricAlarm moved(MetricAlarm before, AlarmStatus status) {
        MetricAlarm after = before.withStatus(status);
        stored.put(keyOf(after), after);
        history.changedState(before, status);
        return after;
    }

    private void replace(MetricAlarm alarm) {
        stored.put(keyOf(alarm), alarm);
        watch(alarm);
    }

    private void watch(MetricAlarm alarm) {
        namespaces
                .computeIfAbsent(alarm.namespace(), unused -> new TreeMap<>())
                .put(alarm.name(), new WatchedAlarm(alarm));
        ticker.start(this);
    }

    private NavigableMap<String, WatchedAlarm> watches(String namespace) {
        return namespaces.getOrDefault(namespace, Collections.emptyNavigableMap());
    }

    private List<WatchedAlarm> everyWatch() {
        return namespaces.values().stream()
                .flatMap(watches -> watches.values().stream())
                .toList();
    }

    private Instant now() {
        return Instant.ofEpochMilli(timeline.now());
    }

    /** A namespace is an access key, which has no slash, so two alarms cannot get the same key. */
    private static String keyOf(MetricAlarm alarm) {
        return alarm.namespace() + "/" + alarm.name();
    }
}
