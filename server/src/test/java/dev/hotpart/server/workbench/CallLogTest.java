package dev.hotpart.server.workbench;

import static dev.hotpart.testkit.Items.sized;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.runtime.InstanceFixture;
import dev.hotpart.testkit.Things;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CallLogTest {
    @AutoClose
    final InstanceFixture fixture = new InstanceFixture();

    @Test
    void theOldestCallsGoOnceTheLogHasUsedItsMemory() {
        fixture.create(table());
        CallLog log = new CallLog(100_000);
        fixture.instance().addListener(log::add);

        IntStream.range(0, 200).forEach(i -> new Things(fixture.client()).put(sized("k" + i, "1", 1_000)));

        List<Object> ids = log.since(0).summaries().stream()
                .map(call -> call.row().members().get("id"))
                .toList();
        assertThat(ids).hasSizeBetween(2, 20).endsWith(198L, 199L);
    }
}
