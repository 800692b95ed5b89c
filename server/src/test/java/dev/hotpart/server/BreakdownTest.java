package dev.hotpart.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.embedded.support.Instance;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server in a user's JVM, which must neither exit nor go on as if nothing had happened. */
class BreakdownTest {
    private static final String HEALTH = Wire.request("GET /_hotpart/health", "");
    private static final String LIST = Wire.call("ListTables", "{}");

    @AutoClose
    final Instance instance = new Instance();

    @AutoClose
    Server server;

    @BeforeEach
    void start() throws IOException {
        server = Server.start(instance.hotpart(), ServerOptions.onFreeLoopbackPort());
        assertThat(Wire.once(server, HEALTH).status()).isEqualTo(200);
    }

    @Test
    void aCallThatRunsOutOfMemoryThrowsAndStopsTheInstance() throws IOException {
        instance.hotpart().addListener(call -> {
            throw new OutOfMemoryError("on purpose");
        });

        assertThatThrownBy(() -> instance.raw("ListTables", "{}")).isInstanceOf(OutOfMemoryError.class);

        assertHasStopped();
    }

    @Test
    void backgroundWorkThatRunsOutOfMemoryStopsTheInstance() throws IOException {
        instance.hotpart().dynamoDb().engine().timeline().after(1, () -> {
            throw new OutOfMemoryError("on purpose");
        });

        assertThatThrownBy(() -> instance.advance(Duration.ofSeconds(1))).isInstanceOf(OutOfMemoryError.class);

        assertHasStopped();
    }

    private void assertHasStopped() throws IOException {
        assertThat(Wire.once(server, HEALTH).status()).isEqualTo(503);
        assertThat(Wire.once(server, Wire.request("GET /", "")).status()).isEqualTo(503);
        assertThat(Wire.once(server, LIST).body()).contains("InternalServerError", "Java ran out of memory");
        assertThatThrownBy(() -> instance.advance(Duration.ZERO)).hasMessageContaining("Java ran out of memory");
    }
}
