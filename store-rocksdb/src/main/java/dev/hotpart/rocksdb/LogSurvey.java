package dev.hotpart.rocksdb;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How far the logs carry on from the table files, and which changes they skip. RocksDB itself replays past a missing
 * log, and reports nothing.
 *
 * @param last the sequence number of the last change that was found
 * @param tornEnd where the logs stop being readable, if no intact record follows
 */
record LogSurvey(List<Gap> gaps, long last, @Nullable LogOffset tornEnd) {
    record LogOffset(Path log, long offset) {}

    /**
     * Missing changes that intact ones follow.
     *
     * @param place that of the damage, or else of the first record after the gap
     */
    record Gap(long after, long changes, LogOffset place, boolean isUnreadable) {
        String cause() {
            return isUnreadable
                    ? RocksFiles.nameOf(place.log()) + " is unreadable at byte " + place.offset()
                    : "the changes that come before " + RocksFiles.nameOf(place.log())
                            + " are in no log, and in no table file that the MANIFEST names";
        }
    }

    /** @param reader is given every intact record */
    static LogSurvey of(Collection<Path> logs, long flushed, Consumer<LogBatch> reader) throws IOException {
        Progress progress = new Progress(flushed);
        for (Path log : logs) {
            RecordFile.read(log, new RecordFile.Listener() {
                @Override
                public void intact(ByteBuffer record, long offset) {
                    LogBatch batch = LogBatch.of(record);
                    progress.add(batch, new LogOffset(log, offset));
                    reader.accept(batch);
                }

                @Override
                public void unreadable(long offset) {
                    if (progress.damage == null) {
                        progress.damage = new LogOffset(log, offset);
                    }
                }
            });
        }
        return new LogSurvey(List.copyOf(progress.gaps), progress.last, progress.damage);
    }

    /** The sequence number up to which no change is missing. */
    long unbrokenTo() {
        return gaps.isEmpty() ? last : gaps.get(0).after();
    }

    private static final class Progress {
        final List<Gap> gaps = new ArrayList<>();
        long last;

        @Nullable
        LogOffset damage;

        Progress(long flushed) {
            last = flushed;
        }

        /** Damage that skips no change is the torn end of an earlier run, after which the next log carried on. */
        void add(LogBatch batch, LogOffset place) {
            if (batch.first() > last + 1) {
                gaps.add(new Gap(last, batch.first() - last - 1, damage == null ? place : damage, damage != null));
            }
            last = Math.max(last, batch.last());
            damage = null;
        }
    }
}
