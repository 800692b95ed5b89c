package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.memory.MemoryShortage;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Ends the process when a thread dies, or the JVM cannot finish a call, so that it never goes on half working. */
final class Crash implements Thread.UncaughtExceptionHandler {
    static final int EXIT_STATUS = 3;

    // These are made in advance, since there may be no memory for them later.
    private final OutputStream err = new FileOutputStream(FileDescriptor.err);
    private final byte[] outOfMemory = ("hotpart: Java ran out of memory, so Hotpart is stopping. To do this work, "
                    + MemoryShortage.LARGER_HEAP + "." + System.lineSeparator())
            .getBytes(UTF_8);

    /** An Error on another thread reaches the command wrapped, and must not pass for an ordinary failure. */
    static void rethrowErrorIn(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Error error) {
                throw error;
            }
        }
    }

    /** Skips the shutdown hooks, which would report a clean stop. A data folder opens again as after any crash. */
    @Override
    public synchronized void uncaughtException(Thread thread, Throwable cause) {
        try {
            if (cause instanceof OutOfMemoryError) {
                err.write(outOfMemory);
                System.err.println("hotpart: The cause was: " + cause.getMessage());
            } else {
                System.err.println("hotpart: The thread " + thread.getName()
                        + " failed, so Hotpart is stopping. This is a bug in Hotpart.");
                cause.printStackTrace(System.err);
            }
            // The command under check has nothing left to call.
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
        } catch (IOException unwritable) {
            // The exit status still tells.
        } finally {
            Runtime.getRuntime().halt(EXIT_STATUS);
        }
    }
}
