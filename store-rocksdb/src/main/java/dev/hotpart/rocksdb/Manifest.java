package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a MANIFEST says, up to any damage in it. The fields are those of RocksDB's db/version_edit.cc.
 *
 * @param flushed the sequence number of the last change that its table files hold
 * @param firstLog logs with lower numbers are no longer needed
 * @param tables the table files in use, by number
 * @param replaced the numbers of the table files that were compacted into others
 * @param hasRecordsAfterDamage whether intact records follow the damage, which rules out a torn write
 */
record Manifest(
        long flushed,
        long firstLog,
        Map<Long, ListedFile> tables,
        Set<Long> replaced,
        OptionalLong damageOffset,
        boolean hasRecordsAfterDamage) {

    static final Manifest NONE = new Manifest(0, 0, Map.of(), Set.of(), OptionalLong.of(0), false);

    record ListedFile(long bytes, KeySpan keys) {}

    static Manifest read(Path file) throws IOException {
        Edits edits = new Edits();
        RecordFile.read(file, edits);
        return new Manifest(
                edits.flushed,
                edits.firstLog,
                edits.tables,
                edits.replaced,
                edits.damageOffset,
                edits.hasRecordsAfterDamage);
    }

    private static final class Edits implements RecordFile.Listener {
        private static final int COMPARATOR = 1;
        private static final int LOG_NUMBER = 2;
        private static final int LAST_SEQUENCE = 4;
        private static final int DELETED_FILE = 6;
        private static final int NEW_FILE = 103;
        private static final int END_OF_FILE_FIELDS = 1;

        /** A tag with this bit is followed by a length. The others that Hotpart's settings produce hold one number. */
        private static final int SKIPPABLE = 1 << 13;

        private final Map<Long, ListedFile> tables = new TreeMap<>();
        private final Set<Long> replaced = new HashSet<>();
        private long flushed;
        private long firstLog;
        private OptionalLong damageOffset = OptionalLong.empty();
        private boolean hasRecordsAfterDamage;

        @Override
        public void intact(ByteBuffer edit, long offset) {
            hasRecordsAfterDamage = damageOffset.isPresent();
            while (edit.hasRemaining() && !hasRecordsAfterDamage) {
                readField((int) Varints.read(edit), edit);
            }
        }

        @Override
        public void unreadable(long offset) {
            damageOffset = OptionalLong.of(damageOffset.orElse(offset));
        }

        private void readField(int tag, ByteBuffer in) {
            switch (tag) {
                case LOG_NUMBER -> firstLog = Math.max(firstLog, Varints.read(in));
                case LAST_SEQUENCE -> flushed = Math.max(flushed, Varints.read(in));
                case DELETED_FILE -> {
                    long number = numberAfterLevel(in);
                    tables.remove(number);
                    replaced.add(number);
                }
                case NEW_FILE -> readNewFile(in);
                default -> {
                    if (tag == COMPARATOR || (tag & SKIPPABLE) != 0) {
                        Varints.readBytes(in);
                    } else {
                        Varints.read(in);
                    }
                }
            }
        }

        private void readNewFile(ByteBuffer in) {
            long number = numberAfterLevel(in);
            tables.put(
                    number,
                    new ListedFile(Varints.read(in), new KeySpan(keyWithoutSequence(in), keyWithoutSequence(in))));
            // A file that moves to another level is deleted and added.
            replaced.remove(number);
            // Its least and greatest sequence numbers, and then its optional fields.
            Varints.read(in);
            Varints.read(in);
            while (Varints.read(in) != END_OF_FILE_FIELDS) {
                Varints.readBytes(in);
            }
        }

        private static long numberAfterLevel(ByteBuffer in) {
            Varints.read(in);
            return Varints.read(in);
        }

        private static Bytes keyWithoutSequence(ByteBuffer in) {
            byte[] key = Varints.readBytes(in);
            return Bytes.wrap(Arrays.copyOf(key, key.length - Long.BYTES));
        }
    }
}
