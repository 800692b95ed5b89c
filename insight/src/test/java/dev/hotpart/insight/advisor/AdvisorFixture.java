package dev.hotpart.insight.advisor;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EngineSettings;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.AdvisorSettings;
import dev.hotpart.insight.rule.Ending;

/** An engine whose calls an advisor hears. */
final class AdvisorFixture extends EngineFixture {
    final EngineAdvisor advisor = new EngineAdvisor(engine(), AdvisorSettings.DEFAULT, Prices::listed);

    AdvisorFixture(EngineSettings settings) {
        super(settings);
        addListener(advisor);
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
