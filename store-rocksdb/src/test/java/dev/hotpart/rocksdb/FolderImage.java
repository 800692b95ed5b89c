package dev.hotpart.rocksdb;

import dev.hotpart.core.item.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every file of a folder. That of an open, idle store is what kill -9 would leave. */
record FolderImage(Map<String, Bytes> files) {
    static FolderImage of(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            Map<String, Bytes> files = new TreeMap<>();
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString().replace('\\', '/'), Bytes.wrap(Files.readAllBytes(file)));
            }
            return new FolderImage(files);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path writeIn(Path parent) {
        try {
            Path folder = Files.createTempDirectory(parent, "copy");
            Files.createDirectory(folder.resolve("rocksdb"));
            for (String name : files.keySet()) {
                Files.write(folder.resolve(name), files.get(name).array());
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> named(String part) {
        return files.keySet().stream().filter(name -> name.contains(part)).toList();
    }

    String last(String part) {
        return named(part).get(named(part).size() - 1);
    }

    int size(String name) {
        return files.get(name).length();
    }

    FolderImage flipped(String name, int offset, int bit) {
        byte[] bytes = files.get(name).array().clone();
        bytes[offset] ^= (byte) (1 << bit);
        return with(name, Bytes.wrap(bytes));
    }

    FolderImage cut(String name, int length) {
        return with(name, Bytes.wrap(Arrays.copyOf(files.get(name).array(), length)));
    }

    FolderImage without(String name) {
        return with(name, null);
    }

    FolderImage with(String name, Bytes content) {
        Map<String, Bytes> changed = new TreeMap<>(files);
        changed.compute(name, (key, old) -> content);
        return new FolderImage(changed);
    }
}
