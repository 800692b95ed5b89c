package dev.hotpart.embedded;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds a class's source in the working folder, as Maven and Gradle lay it out. */
final class SourceFiles {
    private static final List<String> ROOTS = roots();
    private static final Map<String, String> FOUND = new ConcurrentHashMap<>();

    private SourceFiles() {}

    /** Such as {@code src/main/java/shop/Shop.java}, or {@code shop/Shop.java} if there is no such file. */
    static String pathOf(String className, String fileName) {
        String inPackage =
                className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/') + fileName;
        return FOUND.computeIfAbsent(
                inPackage,
                path -> ROOTS.stream()
                        .map(root -> root + path)
                        .filter(candidate -> new File(candidate).isFile())
                        .findFirst()
                        .orElse(path));
    }

    private static List<String> roots() {
        return Stream.ofNullable(new File("src").list())
                .flatMap(Stream::of)
                .sorted()
                .flatMap(sourceSet -> Stream.of("java", "kotlin", "scala", "groovy")
                        .map(language -> "src/" + sourceSet + "/" + language + "/"))
                .toList();
    }
}
