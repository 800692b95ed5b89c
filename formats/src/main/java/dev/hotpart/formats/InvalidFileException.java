package dev.hotpart.formats;

import java.nio.file.Path;

/**
 * A file that Hotpart was given cannot be used. The message is a sentence that names the file, the line and the cause.
 * This class is supported, though the rest of its package is internal.
 */
public abstract sealed class InvalidFileException extends RuntimeException permits BadFile {
    InvalidFileException(String message) {
        super(message);
    }

    /** The file that is at fault. */
    public abstract Path file();

    /** The line that is at fault, counted from 1. It is zero if the fault is not at one line. */
    public abstract int line();
}
