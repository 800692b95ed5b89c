package dev.hotpart.runtime;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import java.time.Duration;

/** A whole instance on a manual clock, with real SDK clients wired to it. */
public final class InstanceFixture extends EngineFixture {
    private final Instance instance;

    public InstanceFixture() {
        this(Instance.builder());
    }

    public InstanceFixture(InstanceBuilder builder) {
        this(builder.manualClock(START).build());
    }

    public InstanceFixture(Instance instance) {
        super(instance.dynamoDb());
        this.instance = instance;
        instance.addListener(this::announce);
    }

    public Instance instance() {
        return instance;
    }

    @Override
    public Response handle(Request request) {
        return instance.handle(request);
    }

    @Override
    public void advance(Duration duration) {
        instance.advanceClock(duration);
    }
}
