package dev.hotpart.insight.alarm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.wire.Output;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** The most recent events of all alarms. Changes of state also go to the log. */
final class AlarmHistory {
    private static final int MAX_EVENTS = 10_000;

    private final Deque<AlarmEvent> events = new ArrayDeque<>();
    private long sequence;

    /** @param change Create, Update or Delete */
    void configured(MetricAlarm alarm, String change, Instant now) {
        String summary = "Alarm \"" + alarm.name() + "\" " + change.toLowerCase(Locale.ROOT) + "d";
        add(alarm, now, AlarmEvent.Type.ConfigurationUpdate, summary, Output.of("type", change));
    }

    void changedState(MetricAlarm before, AlarmStatus after) {
        String change = "from " + before.status().state() + " to " + after.state();
        add(
                before,
                after.since(),
                AlarmEvent.Type.StateUpdate,
                "Alarm updated " + change,
                Output.of("oldState", describe(before.status())).put("newState", describe(after)));
        AlarmDefinition definition = before.definition();
        if (definition.isOfScaling()) {
            return;
        }
        // The reason may be a caller's own text, and a log may be a terminal.
        String line = "Alarm " + before.name() + " went " + change + ". " + after.reason();
        System.getLogger(Alarms.class.getName()).log(System.Logger.Level.INFO, line.replaceAll("\\p{Cc}", " "));
        for (String action : definition.actionsEnabled() ? definition.actionsOn(after.state()) : List.<String>of()) {
            add(
                    before,
                    after.since(),
                    AlarmEvent.Type.Action,
                    "Hotpart did not send action " + action,
                    Output.of("actionState", "NotSent").put("notificationResource", action));
        }
    }

    /** Oldest first. */
    List<AlarmEvent> of(String namespace) {
        return events.stream()
                .filter(event -> event.namespace().equals(namespace))
                .toList();
    }

    void clear() {
        events.clear();
    }

    private void add(MetricAlarm alarm, Instant time, AlarmEvent.Type type, String summary, Output data) {
        String json = new String(data.put("version", "1.0").toJson(), UTF_8);
        events.add(new AlarmEvent(sequence++, alarm.namespace(), alarm.name(), time, type, summary, json));
        if (events.size() > MAX_EVENTS) {
            events.remove();
        }
    }

    private static Output describe(AlarmStatus status) {
        return Output.of("stateValue", status.state()).put("stateReason", status.reason());
    }
}
