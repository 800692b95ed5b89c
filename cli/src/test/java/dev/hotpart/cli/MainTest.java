package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.store.StoreFailure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MainTest {
    private final StringWriter errors = new StringWriter();
    private final CommandLine command = Main.commandLine("lint").setErr(new PrintWriter(errors));

    @Test
    void aFailureThatNamesItsCureIsBadUsageEvenIfAnErrorCausedIt() throws Exception {
        assertThat(handle(new StoreFailure("Cannot load RocksDB.", new UnsatisfiedLinkError())))
                .isEqualTo(2);
        assertThat(errors.toString()).contains("hotpart: Cannot load RocksDB.");
    }

    @Test
    void anErrorFromAnotherThreadIsThrownUnwrapped() {
        InternalError error = new InternalError();

        assertThatThrownBy(() -> handle(new CompletionException(error))).isSameAs(error);
    }

    private int handle(Exception problem) throws Exception {
        return command.getExecutionExceptionHandler().handleExecutionException(problem, command, null);
    }
}
