package dev.hotpart.rocksdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A folder with one file damaged. */
record Damage(String file, String how, FolderImage image) {
    /** {@code -Dhotpart.offsets=200} makes the long run. */
    private static final int OFFSETS = Integer.getInteger("hotpart.offsets", 0);

    /** Deletes the file, and cuts it and flips a bit of it at both ends and at seeded offsets between. */
    static List<Damage> to(FolderImage image, String file, int offsets) {
        Random random = new Random(file.hashCode());
        int size = image.size(file);
        List<Damage> all = new ArrayList<>(List.of(new Damage(file, "deleted", image.without(file))));
        if (size > 0) {
            IntStream.concat(IntStream.of(0, size - 1), random.ints(Math.max(offsets, OFFSETS), 0, size))
                    .distinct()
                    .forEach(at -> {
                        all.add(new Damage(file, "cut at " + at, image.cut(file, at)));
                        all.add(new Damage(file, "flipped at " + at, image.flipped(file, at, random.nextInt(8))));
                    });
        }
        return all;
    }

    @Override
    public String toString() {
        return file + " " + how;
    }
}
