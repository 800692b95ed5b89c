package dev.hotpart.bench;

import dev.hotpart.bench.speed.PeakMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * What one run of the {@code hotpart} command took. A process that has ended has no figures, so they are sampled while
 * it runs, and miss at most its last 20 ms.
 *
 * @param peakMegabytes resident; zero where the system does not say
 */
public record MeasuredCommand(Duration elapsed, Duration cpu, long peakMegabytes) {
    static ProcessBuilder command(String heap, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(System.getProperty("hotpart.command")).inheritIO();
        command.command().addAll(List.of(arguments));
        command.environment().put("HOTPART_JAVA_OPTS", "-Xmx" + heap);
        return command;
    }

    static MeasuredCommand run(ProcessBuilder command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = command.start();
        Duration cpu = Duration.ZERO;
        long peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            cpu = process.info().totalCpuDuration().orElse(cpu);
            peak = Math.max(peak, PeakMemory.kilobytes(process));
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException(command.command() + " ended with " + process.exitValue());
        }
        return new MeasuredCommand(Duration.ofNanos(System.nanoTime() - start), cpu, peak >> 10);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%.1f s, %.1f s of CPU, %,d MB resident",
                (double) elapsed.toMillis() / 1e3,
                (double) cpu.toMillis() / 1e3,
                peakMegabytes);
    }
}
