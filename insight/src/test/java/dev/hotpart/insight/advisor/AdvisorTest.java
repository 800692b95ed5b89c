package dev.hotpart.insight.advisor;

import static dev.hotpart.testkit.Items.item;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.fixture.EngineSettings;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.insight.report.CallSource;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.insight.rule.Rule;
import dev.hotpart.insight.rule.Rules;
import dev.hotpart.testkit.Clients;
import dev.hotpart.testkit.TableSpec;
import dev.hotpart.testkit.Things;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** A program runs against one instance through the SDK, and the test reads the advisor's report on it. */
abstract class AdvisorTest {
    AdvisorFixture fixture;
    DynamoDbClient client;
    Things things;

    void start(TableSpec table) {
        start(EngineFixture.settings(), table);
    }

    void start(Hazard hazard, TableSpec table) {
        start(EngineFixture.settings().inject(Set.of(hazard)), table);
    }

    /** Replaces any instance that the test had. */
    void start(EngineSettings builder, TableSpec table) {
        stop();
        fixture = new AdvisorFixture(builder);
        client = fixture.client(Clients.defaultRetries());
        things = new Things(client);
        client.createTable(table.request());
        pass(Duration.ofMinutes(1));
    }

    /** Real throttling, which a handful of calls is enough to meet. */
    static EngineSettings productionWithPartitionsOf(int writeUnits) {
        return EngineFixture.settings()
                .mode(Mode.PRODUCTION)
                .model(Model.DEFAULT.with(Setting.PARTITION_WRITE_UNITS, writeUnits));
    }

    @AfterEach
    void stop() {
        if (fixture != null) {
            try (AdvisorFixture stopped = fixture) {
                assertThat(stopped.finalReport().caveats()).noneMatch(caveat -> caveat.contains("bug in Hotpart"));
            }
        }
    }

    void pass(Duration time) {
        fixture.advance(time);
    }

    /** Writes items in batches, and sends again what comes back. */
    void load(int count, IntFunction<Map<String, AttributeValue>> item) {
        for (int first = 0; first < count; first += 25) {
            List<WriteRequest> left = puts(first, Math.min(count, first + 25), item);
            while (left != null) {
                left = things.write(left).unprocessedItems().get(TABLE);
            }
        }
    }

    static List<WriteRequest> puts(int from, int to, IntFunction<Map<String, AttributeValue>> item) {
        return IntStream.range(from, to).mapToObj(item).map(Things::putRequest).toList();
    }

    static void repeat(int times, IntConsumer step) {
        IntStream.range(0, times).forEach(step);
    }

    /** Whether the write got through. */
    boolean tryPut(Map<String, AttributeValue> item) {
        try {
            things.put(item);
            return true;
        } catch (DynamoDbException e) {
            assertThat(e.isThrottlingException()).as(e.toString()).isTrue();
            return false;
        }
    }

    /** From here on, calls are the application's, made at this line of app.ts. */
    Things at(int line) {
        fixture.headers.put("x-hotpart-caller", "application");
        fixture.headers.put("x-hotpart-call-site", "app.ts:" + line);
        return things;
    }

    /** From here on, calls are the test's own. */
    Things asTest() {
        fixture.headers.clear();
        fixture.headers.put("x-hotpart-caller", "test");
        return things;
    }

    /** From here on, calls follow from this line of the test. */
    void step(int line) {
        fixture.headers.put("x-hotpart-step", "app.test.ts:" + line);
    }

    /** The rule's one finding, which must be advisory and come from these lines of app.ts. */
    void assertFindsAt(String rule, Severity severity, Integer... lines) {
        assertThat(findings(rule)).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(severity);
            assertThat(finding.status()).isEqualTo(Finding.Status.ADVISORY);
            assertThat(finding.sources()).extracting(CallSource::line).containsExactly(lines);
        });
    }

    /** From here on, the SDK makes one attempt at each call. */
    void turnRetriesOff() {
        client = fixture.client();
        things = new Things(client);
    }

    static ScanRequest scanFor(String attribute, Object value) {
        return ScanRequest.builder()
                .tableName(TABLE)
                .filterExpression("#name = :value")
                .expressionAttributeNames(Map.of("#name", attribute))
                .expressionAttributeValues(item(":value", value))
                .build();
    }

    List<Finding> findings(String rule) {
        assertThat(Rules.all()).extracting(Rule::id).contains(rule);
        return fixture.finalReport().findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
    }

    /** The rule's one finding, which must name the table and this index. */
    Finding assertFinds(String rule, Severity severity, String index, String... words) {
        List<Finding> findings = findings(rule);
        assertThat(findings)
                .extracting(Finding::severity, Finding::table, Finding::index)
                .containsExactly(tuple(severity, TABLE, index));
        assertThat(findings.get(0).message() + " " + findings.get(0).fix()).contains(words);
        return findings.get(0);
    }

    void assertQuiet(String rule) {
        assertThat(findings(rule)).isEmpty();
    }
}
