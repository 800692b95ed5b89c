package dev.hotpart.insight.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.model.Model;
import dev.hotpart.insight.evidence.Ledger;
import dev.hotpart.insight.evidence.TableFamilies;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.Run;
import dev.hotpart.insight.report.Severity;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssessmentTest {
    private static final class Probe extends Rule {
        private boolean wasAsked;

        Probe(Need need) {
            super("probe", Severity.NOTE, "A probe", need);
        }

        @Override
        void assess(Assessment assessment) {
            wasAsked = true;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TRAFFIC,           true,  FINISHED,  true,  0",
        "TRAFFIC,           false, FINISHED,  false, 0",
        "DEFINITION_FILES,  true,  FINISHED,  false, 0",
        "DEFINITION_FILES,  false, FINISHED,  true,  0",
        "OLD_ITEMS,         true,  FINISHED,  true,  0",
        "UNINTERRUPTED_RUN, true,  RUNNING,   true,  0",
        "UNINTERRUPTED_RUN, true,  CUT_SHORT, true,  0",
        "BASELINE,          true,  FINISHED,  false, 0"
    })
    void aRuleRunsOnlyWithWhatItNeeds(Need need, boolean hasTraffic, Ending ending, boolean isAsked, int caveats) {
        Probe rule = new Probe(need);
        Run run = hasTraffic ? new Run("instant", List.of(), 0, 0, 0, "") : null;

        Report report = new Assessment(new Ledger(Model.DEFAULT, new TableFamilies()), Prices.listed(), ending, 0)
                .assessWith(List.of(rule), run);

        assertThat(rule.wasAsked).isEqualTo(isAsked);
        assertThat(report.caveats()).hasSize(caveats);
    }
}
