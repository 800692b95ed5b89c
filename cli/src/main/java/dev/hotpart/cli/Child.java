package dev.hotpart.cli;

import static java.util.Objects.requireNonNullElse;

import dev.hotpart.cli.Signals.Signal;
import dev.hotpart.formats.BadFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs a command on this terminal, passes signals on to it, and ends whatever it leaves running. */
final class Child {
    private static final String MARK = "HOTPART_CHECK_ID";
    private static final long WATCH_MILLIS = 250;
    private static final long ECHO_MILLIS = 200;
    private static final long PATIENCE_MILLIS = 10_000;
    private static final long LEFTOVER_PATIENCE_MILLIS = 2_000;
    private static final int GROUP = 3;
    private static final int FOREGROUND_GROUP = 6;

    private final String mark = UUID.randomUUID().toString();

    private final Set<ProcessHandle> descendants = new HashSet<>();

    private Child() {}

    /** Returns its exit status; never 0 if it was interrupted, since it did not finish. */
    static int run(ProcessBuilder command) throws InterruptedException {
        Child child = new Child();
        try (Signals signals =
                new Signals(isWindows() ? EnumSet.of(Signal.INT, Signal.TERM) : EnumSet.allOf(Signal.class))) {
            int status = child.await(child.start(command), signals);
            child.endLeftovers();
            return status;
        }
    }

    private Process start(ProcessBuilder command) {
        String program = command.command().get(0);
        command.environment().put(MARK, mark);
        if (isWindows()) {
            // npm, mvn and gradle are batch files there, which only the shell finds.
            command.command(Stream.concat(Stream.of("cmd", "/c"), command.command().stream())
                    .toList());
        }
        try {
            return command.start();
        } catch (IOException e) {
            throw new CannotRun("Cannot run " + BadFile.printable(BadFile.quoted(program)) + ": "
                    + String.valueOf(requireNonNullElse(e.getCause(), e).getMessage())
                            .replaceFirst("^error=\\d+, ", "")
                            .strip()
                    + "."
                    + (program.contains(" ") ? " To run a line of shell, write: check -- sh -c '...'" : ""));
        }
    }

    /** The server stays up while the command cleans up. A second signal, or a long wait, ends it by force. */
    private int await(Process process, Signals signals) throws InterruptedException {
        Signal first = null;
        long waited = 0;
        while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
            descendants.removeIf(descendant -> !descendant.isAlive());
            process.descendants().forEach(descendants::add);
            Signal signal = signals.next();
            waited += first == null ? 0 : WATCH_MILLIS;
            if (first == null && signal != null) {
                first = signal;
                // Under a launcher that forwards signals, as npm's does, one Ctrl-C arrives twice.
                if (!process.waitFor(ECHO_MILLIS, TimeUnit.MILLISECONDS)) {
                    signals.clear();
                    forward(signal, process);
                }
            } else if (signal != null || waited >= PATIENCE_MILLIS) {
                process.destroyForcibly();
            }
        }
        first = first == null ? signals.next() : first;
        return process.exitValue() == 0 && first != null ? first.exitStatus : process.exitValue();
    }

    /** A terminal sends Ctrl-C to the command itself, and a second one would cut its clean-up short. */
    private static void forward(Signal signal, Process process) throws InterruptedException {
        if (signal == Signal.INT && isInForeground()) {
            return;
        }
        try {
            new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + process.pid())
                    .start()
                    .waitFor();
        } catch (IOException noShell) {
            process.destroy();
        }
    }

    private void endLeftovers() throws InterruptedException {
        List<ProcessHandle> left = Stream.concat(descendants.stream(), orphans().stream())
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .filter(ProcessHandle::isAlive)
                .distinct()
                .toList();
        left.forEach(ProcessHandle::destroy);
        try {
            CompletableFuture.allOf(left.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
                    .get(LEFTOVER_PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException stillRunning) {
            left.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /**
     * Processes whose parent left before they could be seen as its children. Linux can still find them: they are in
     * this process group, and have inherited the mark.
     */
    private List<ProcessHandle> orphans() {
        String group = statusField(ProcessHandle.current(), GROUP);
        return group.isEmpty()
                ? List.of()
                : ProcessHandle.allProcesses()
                        .filter(process -> statusField(process, GROUP).equals(group)
                                && procFile(process, "environ").contains(MARK + "=" + mark))
                        .toList();
    }

    /** Output may be piped though the keyboard is still there, which only Linux can tell. */
    @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 have a console without a terminal.
    private static boolean isInForeground() {
        String foreground = statusField(ProcessHandle.current(), FOREGROUND_GROUP);
        return foreground.isEmpty()
                ? System.console() != null
                : foreground.equals(statusField(ProcessHandle.current(), GROUP));
    }

    /** Fields are counted from the program's name, which may hold spaces. Empty if there is no such process. */
    private static String statusField(ProcessHandle process, int field) {
        String status = procFile(process, "stat");
        return status.isEmpty() ? "" : status.substring(status.lastIndexOf(')')).split(" ", field + 2)[field];
    }

    private static String procFile(ProcessHandle process, String name) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), name), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrNotLinux) {
            return "";
        }
    }

    private static boolean isWindows() {
        return File.separatorChar == '\\';
    }
}
