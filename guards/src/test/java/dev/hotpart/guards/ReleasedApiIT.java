package dev.hotpart.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedApiIT {
    private static final Path BASELINE = Path.of("src/main/resources/released-api.txt");
    private static final String HEADER = """
            // The supported Java surface of the last release, as stubs. The report records' constructors are no part of it.
            // Generated: guards/pom.xml says how to renew it.

            """;

    @Test
    void theJarsKeepTheReleasedSurface(@TempDir Path folder) throws IOException {
        String release = System.getProperty("api.renew");
        if (release != null) {
            Files.writeString(BASELINE, HEADER + StubWriter.surfaceOf(Path.of(release)));
        }
        Path baseline = Stubs.compile(Files.readString(BASELINE), folder);
        var jars = List.of(Path.of(System.getProperty("junit.jar")), Path.of(System.getProperty("toolkit.jar")));

        var breaks = ApiBreaks.between(baseline, jars);

        assertThat(breaks)
                .withFailMessage("These changes break guards/%s:%n  %s", BASELINE, String.join("\n  ", breaks))
                .isEmpty();
    }
}
