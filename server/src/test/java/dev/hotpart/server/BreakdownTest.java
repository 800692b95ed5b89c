package dev.hotpart.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.runtime.InstanceFixture;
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
    final InstanceFixture fixture = new InstanceFixture();

    @AutoClose
    Server server;

    @BeforeEach
    void start() throws IOException {
        server = Server.start(fixture.instance(), ServerOptions.onFreeLoopbackPort());
        assertThat(Wire.once(server, HEALTH).status()).isEqualTo(200);
    }

    @Test
    void aCallThatRunsOutOfMemoryThrowsAndStopsTheInstance() throws IOException {
        fixture.instance().addListener(call -> {
            throw new OutOfMemoryError("on purpose");
        });

        assertThatThrownBy(() -> fixture.raw("ListTables", "{}")).isInstanceOf(OutOfMemoryError.class);

        assertHasStopped();
    }

    @Test
    void backgroundWorkThatRunsOutOfMemoryStopsTheInstance() throws IOException {
        fixture.engine().timeline().after(1, () -> {
            throw new OutOfMemoryError("on purpose");
        });

        assertThatThrownBy(() -> fixture.advance(Duration.ofSeconds(1))).isInstanceOf(OutOfMemoryError.class);

        assertHasStopped();
    }

    private void assertHasStopped() throws IOException {
        assertThat(Wire.once(server, HEALTH).status()).isEqualTo(503);
        assertThat(Wire.once(server, Wire.request("GET /", "")).status()).isEqualTo(503);
        assertThat(Wire.once(server, LIST).body()).contains("InternalServerError", "Java ran out of memory");
        assertThatThrownBy(() -> fixture.advance(Duration.ZERO)).hasMessageContaining("Java ran out of memory");
    }
}
