package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.formats.TextFiles;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code lint}, {@code import} and {@code export}, on the project's example and a server on a socket. */
class FileCommandsTest {
    private static final Path SHOP = Path.of("../examples/lint/template.yaml");

    @TempDir
    Path folder;

    @Test
    void lintFailsAtTheSeverityAskedFor() {
        Path config = SHOP.resolveSibling("hotpart.yaml");
        Executed usual = Executed.of("lint", SHOP, "--config", config);
        assertThat(usual.status()).isZero();
        assertThat(usual.out())
                .contains("0 errors, 2 warnings, 2 notes in 1 table", "template.yaml:22", "Orders-dev Query");
        assertThat(Executed.of("lint", SHOP, "--fail-on", "warning").status()).isEqualTo(1);
        Executed refused = Executed.of("lint", SHOP, "--parameter", "Stage=not valid");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).contains("invalid-definition", "Member must satisfy regular expression pattern");
    }

    @Test
    void lintSaysWhatItCannotUse() {
        assertThat(Executed.of("lint", "absent.yaml"))
                .isEqualTo(
                        new Executed(2, "", "hotpart: absent.yaml: there is no such file." + System.lineSeparator()));
        assertThat(Executed.of("lint", SHOP, "--baseline", "old.json").err()).contains("lint sees none");
    }

    @Test
    void itemsGoInAndComeOutAndABadRowFailsOnlyItself() throws IOException {
        Path orders = Files.writeString(
                folder.resolve("orders.csv"), "customerId;createdAt;total\r\n007;2026-03-02;1,5\r\n;2026-03-03;2\r\n");
        Path export = folder.resolve("copy.json.gz");
        try (Instance instance = Instance.builder().build();
                Server server = new NetworkOptions().start(instance, 0)) {
            Executed imported = Executed.of("import", SHOP, orders, "--endpoint", server.endpoint());
            assertThat(imported.status()).isEqualTo(2);
            assertThat(imported.out()).contains("Orders-dev: created, 1 item written");
            assertThat(imported.err())
                    .contains("orders.csv:3: the item has no value for 'customerId'", "1 row could not be imported");

            assertThat(Executed.of(
                                    "export",
                                    "--table",
                                    "Orders-dev",
                                    "--output",
                                    export,
                                    "--endpoint",
                                    server.endpoint())
                            .status())
                    .isZero();
            Executed failed =
                    Executed.of("export", "--table", "Orders", "--output", export, "--endpoint", server.endpoint());
            assertThat(failed.err()).contains("There is no table named 'Orders'", "Orders-dev");
            assertThat(TextFiles.head(export, 1_000)).isEqualTo("""
                    {"Item":{"customerId":{"S":"007"},"createdAt":{"S":"2026-03-02"},"total":{"N":"1.5"}}}
                    """);
        }
    }
}
