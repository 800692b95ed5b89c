package dev.hotpart.rocksdb;

import java.util.List;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.Filter;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.TablePropertiesCollectorFactory;

/** RocksDB's settings, and the native objects that they refer to. */
final class Tuning implements AutoCloseable {
    private static final long CACHE_BYTES = 128 << 20;
    private static final long WRITE_BUFFER_BYTES = 64 << 20;

    /**
     * Pinned, so that a newer RocksDB does not begin to write files that an older Hotpart of the same format cannot
     * read.
     */
    private static final int TABLE_FORMAT = 6;

    private final Cache cache = new LRUCache(CACHE_BYTES);
    private final Filter filter = new BloomFilter(10);

    /** Streams, tokens and TTL delete in key order and then read from the start, over every tombstone left there. */
    private final TablePropertiesCollectorFactory tombstoneCounter =
            TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(10_000, 5_000, 0.5);

    private final Options options = new Options();

    Tuning() {
        options.setTableFormatConfig(new BlockBasedTableConfig()
                        .setFormatVersion(TABLE_FORMAT)
                        .setBlockCache(cache)
                        .setFilterPolicy(filter)
                        .setBlockSize(8 << 10))
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setWriteBufferSize(WRITE_BUFFER_BYTES)
                .setMaxBackgroundJobs(Math.max(2, Math.min(Runtime.getRuntime().availableProcessors(), 8)))
                // Each unflushed range deletion slows every read, and test suites delete tables by the thousand.
                .setMemtableMaxRangeDeletions(200)
                .setAllowFAllocate(false)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setStatsDumpPeriodSec(0)
                .setMaxLogFileSize(4 << 20)
                .setKeepLogFileNum(3);
        options.setTablePropertiesCollectorFactory(List.of(tombstoneCounter));
    }

    Options options() {
        return options;
    }

    @Override
    public void close() {
        options.close();
        tombstoneCounter.close();
        filter.close();
        cache.close();
    }
}
