/** Internal. A store in a folder, on RocksDB. docs/storage.md describes what it writes. */
@NullMarked
package dev.hotpart.rocksdb;

import org.jspecify.annotations.NullMarked;
