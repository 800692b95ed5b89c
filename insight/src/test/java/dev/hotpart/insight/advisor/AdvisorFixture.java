package dev.hotpart.insight.advisor;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EngineSettings;
import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;
import java.util.HashMap;
import java.util.Map;

/** An engine whose calls an advisor hears. */
final class AdvisorFixture extends EngineFixture {
    final EngineAdvisor advisor = new EngineAdvisor(engine(), AdvisorSettings.DEFAULT, Prices::listed);

    /** Added to every request. */
    final Map<String, String> headers = new HashMap<>();

    AdvisorFixture(EngineSettings settings) {
        super(settings);
        addListener(advisor);
    }

    @Override
    public Response handle(Request request) {
        return super.handle(
                new RawRequest("/", name -> headers.getOrDefault(name, request.header(name)), request.body()));
    }

    void throttle(int times) {
        script("{'error':'ProvisionedThroughputExceededException','times':" + times + "}");
    }

    Report report(Ending ending) {
        return advisor.report(ending);
    }

    Report report() {
        return report(Ending.RUNNING);
    }

    Report finalReport() {
        return report(Ending.FINISHED);
    }
}
