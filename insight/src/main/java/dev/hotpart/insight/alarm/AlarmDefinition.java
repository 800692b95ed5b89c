package dev.hotpart.insight.alarm;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an alarm that PutMetricAlarm sets.
 *
 * @param actions the ARNs for each state, by its name
 * @param query null unless the metric was given as a list of one query
 */
public record AlarmDefinition(
        String name,
        @Nullable String description,
        AlarmRule rule,
        boolean actionsEnabled,
        Map<String, List<String>> actions,
        @Nullable Query query) {
    /** The prefix of the alarms that auto scaling creates. As in AWS, nothing else marks them. */
    public static final String SCALING_PREFIX = "TargetTracking-";

    public record Query(String id, @Nullable String label) {}

    public List<String> actionsOn(AlarmState state) {
        return actions.getOrDefault(state.name(), List.of());
    }

    public boolean isOfScaling() {
        return name.startsWith(SCALING_PREFIX);
    }

    public AlarmDefinition withActionsEnabled(boolean enabled) {
        return new AlarmDefinition(name, description, rule, enabled, actions, query);
    }
}
