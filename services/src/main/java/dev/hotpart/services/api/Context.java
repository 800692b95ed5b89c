package dev.hotpart.services.api;

import dev.hotpart.core.call.Caller;
import dev.hotpart.core.engine.Engine;
import dev.hotpart.insight.alarm.Alarms;
import dev.hotpart.insight.monitor.Monitor;
import java.time.Instant;

/** Who is calling, and the instance that they call. */
public record Context(Engine engine, Monitor monitor, Caller caller) {
    public String namespace() {
        return engine.behaviour().namespaceOf(caller.accessKey());
    }

    public Alarms alarms() {
        return monitor.alarms();
    }

    public Instant now() {
        return Instant.ofEpochMilli(engine.timeline().now());
    }
}
