package dev.hotpart.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.RawRequest;
import dev.hotpart.core.model.Mode;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.runtime.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A production instance on a manual clock, sent a load one call at a time. It shares no code with a workload. */
final class CallByCall implements AutoCloseable {
    private static final Pattern UNITS = Pattern.compile("\"CapacityUnits\":([\\d.]+)");

    private record Arrival(Caller caller, int millis) {}

    /** One kind of call, and what came of it. */
    static final class Caller {
        private final String operation;
        private final IntToDoubleFunction rateAtSecond;
        private final Supplier<String> members;
        private double owed;
        private long calls;
        private long throttled;

        /** @param members of the next request, in JSON with single quotes */
        Caller(String operation, IntToDoubleFunction rateAtSecond, Supplier<String> members) {
            this.operation = operation;
            this.rateAtSecond = rateAtSecond;
            this.members = members;
        }

        double throttledShare() {
            return (double) throttled / (double) calls;
        }
    }

    private final Instance instance;
    private double units;

    /** Creates the table a minute before midnight, when a simulation starts. */
    CallByCall(Model model, String table) {
        instance = Instance.builder()
                .mode(Mode.PRODUCTION)
                .model(model)
                .seed(1)
                .manualClock(Instant.parse("2026-03-01T23:59:00Z"))
                .build();
        setUp("DynamoDB_20120810.CreateTable", table);
        instance.advanceClock(Duration.ofMinutes(1));
    }

    void setUp(String target, String members) {
        Response reply = send(target, members);
        assertThat(reply.status()).as(text(reply)).isEqualTo(200);
    }

    /** Returns the units that the replies owned to. */
    double run(int seconds, List<Caller> callers) {
        Random random = new Random(1);
        for (int second = 0; second < seconds; second++) {
            // Evenly spaced callers would fall into step, and one would always come first to the last unit.
            List<Arrival> arrivals = new ArrayList<>();
            for (Caller caller : callers) {
                for (caller.owed += caller.rateAtSecond.applyAsDouble(second); caller.owed >= 1; caller.owed--) {
                    arrivals.add(new Arrival(caller, random.nextInt(1_000)));
                }
            }
            arrivals.sort(Comparator.comparingInt(Arrival::millis));
            int now = 0;
            for (Arrival arrival : arrivals) {
                instance.advanceClock(Duration.ofMillis(arrival.millis() - now));
                now = arrival.millis();
                call(arrival.caller());
            }
            instance.advanceClock(Duration.ofMillis(1_000 - now));
        }
        return units;
    }

    private void call(Caller caller) {
        Response reply = send(
                "DynamoDB_20120810." + caller.operation, caller.members.get() + ",'ReturnConsumedCapacity':'TOTAL'");
        caller.calls++;
        if (reply.status() == 200) {
            units += UNITS.matcher(text(reply))
                    .results()
                    .mapToDouble(found -> Double.parseDouble(found.group(1)))
                    .sum();
        } else {
            assertThat(text(reply)).containsAnyOf("ThroughputExceeded", "Throttling");
            caller.throttled++;
        }
    }

    private Response send(String target, String members) {
        byte[] body = ("{" + members.replace('\'', '"') + "}").getBytes(UTF_8);
        return instance.handle(new RawRequest("/", Map.of("X-Amz-Target", target), body));
    }

    private static String text(Response reply) {
        return new String(reply.body().array(), UTF_8);
    }

    @Override
    public void close() {
        instance.close();
    }
}
