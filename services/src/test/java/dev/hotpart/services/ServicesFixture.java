package dev.hotpart.services;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EngineSettings;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import java.time.Duration;

/** An engine with CloudWatch and auto scaling beside it. */
final class ServicesFixture extends EngineFixture {
    static final Duration TEN_YEARS = Duration.ofDays(3_653);

    final Services services = new Services(engine());

    ServicesFixture(EngineSettings settings) {
        super(settings);
        addListener(services.monitor());
    }

    @Override
    public Response handle(Request request) {
        return services.serves(request) ? services.handle(request) : super.handle(request);
    }
}
