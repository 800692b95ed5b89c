package dev.hotpart.rocksdb;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link Mark} up to date. It is handed to the operating system before a write is acknowledged, so a crash of
 * the process leaves it exact. A thread syncs it twice a second, so that no writer waits for the disk a second time.
 *
 * <p>It is overwritten in place, which needs no free space. If that fails, the data is no less safe, so writes go on.
 */
final class MarkWriter {
    private static final long SYNC_INTERVAL_MILLIS = 500;

    private final DataFolder folder;
    private final Consumer<String> warnings;
    private final CountDownLatch closing = new CountDownLatch(1);

    /** Held while the file is synced or closed, and taken before this object's own lock. */
    private final Object syncing = new Object();

    /** Not a channel, which an interrupt of any writer would close. */
    private @Nullable RandomAccessFile file;

    private @Nullable Mark latest;
    private int nextCopy;
    private boolean isUnsynced;
    private boolean isFailing;

    MarkWriter(DataFolder folder, Consumer<String> warnings) {
        this.folder = folder;
        this.warnings = warnings;
    }

    void start() {
        Thread thread = new Thread(this::syncUntilClosed, "hotpart-mark");
        thread.setDaemon(true);
        thread.start();
    }

    /** Call once every change up to this one is on the disk, and before any of them is acknowledged. */
    synchronized void advance(long sequence) {
        if (latest != null && sequence > latest.sequence()) {
            write(new Mark(sequence, Instant.now(), latest.manifest(), false));
        }
    }

    /** For when RocksDB has just been opened or closed, with every change in a table file. */
    void settle(long sequence, boolean isStopped) {
        synchronized (this) {
            latest = new Mark(sequence, Instant.now(), RocksFiles.NO_MANIFEST, isStopped);
        }
        // Each copy is synced before the next is touched.
        for (int copy = 0; copy < Mark.COPIES; copy++) {
            synchronized (this) {
                isUnsynced = true;
            }
            sync();
        }
    }

    void close() {
        sync();
        closing.countDown();
        synchronized (syncing) {
            synchronized (this) {
                latest = null;
                try {
                    if (file != null) {
                        file.close();
                    }
                } catch (IOException e) {
                    failed(e);
                }
            }
        }
    }

    private void syncUntilClosed() {
        try {
            while (!closing.await(SYNC_INTERVAL_MILLIS, MILLISECONDS)) {
                sync();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("The thread that syncs the mark was interrupted", e);
        }
    }

    private void sync() {
        synchronized (syncing) {
            try {
                RandomAccessFile written = rewriteIfUnsynced();
                if (written != null) {
                    written.getFD().sync();
                    succeeded();
                }
            } catch (IOException e) {
                failed(e);
            }
        }
    }

    /** Writes the mark again, in case the last write failed or RocksDB has started a new MANIFEST. */
    private synchronized @Nullable RandomAccessFile rewriteIfUnsynced() throws IOException {
        if (latest == null || !isUnsynced) {
            return null;
        }
        if (file == null) {
            file = new RandomAccessFile(folder.mark().toFile(), "rw");
            DataFolder.syncNames(folder.path());
        }
        latest = new Mark(latest.sequence(), latest.time(), folder.files().currentManifest(), latest.isStopped());
        overwriteOlderCopy(file, latest);
        isUnsynced = false;
        return file;
    }

    private void write(Mark mark) {
        latest = mark;
        isUnsynced = true;
        try {
            if (file != null) {
                overwriteOlderCopy(file, mark);
            }
        } catch (IOException e) {
            failed(e);
        }
    }

    private void overwriteOlderCopy(RandomAccessFile open, Mark mark) throws IOException {
        open.seek((long) nextCopy * Mark.COPY_SPACING);
        open.write(mark.bytes());
        nextCopy = (nextCopy + 1) % Mark.COPIES;
    }

    private synchronized void succeeded() {
        isFailing = false;
    }

    private synchronized void failed(IOException cause) {
        if (!isFailing) {
            warnings.accept("Hotpart cannot write " + folder.mark() + " (" + cause.getMessage()
                    + "). Until it can, a loss of the latest writes could go unnoticed.");
        }
        isFailing = true;
        isUnsynced = true;
    }
}
