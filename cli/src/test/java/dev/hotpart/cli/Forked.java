package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A JVM of its own on the tests' class path, for what depends on a heap or an environment. */
record Forked(int status, String output) {
    static Forked of(Map<String, String> environment, Object... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"));
        List.of(arguments).forEach(argument -> command.command().add(argument.toString()));
        command.environment().clear();
        command.environment().putAll(environment);
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Forked(process.onExit().join().exitValue(), output);
    }
}
