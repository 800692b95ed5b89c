package dev.hotpart.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles stubs: Java source for any number of packages in one text. */
final class Stubs {
    /** The class path without Hotpart, so that stubs compile only if they declare every Hotpart type that they name. */
    static final List<String> LIBRARIES = Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .filter(Stubs::isLibrary)
            .toList();

    private Stubs() {}

    /** Returns a new jar in {@code folder}. */
    static Path compile(String stubs, Path folder) throws IOException {
        Path classes = Files.createTempDirectory(folder, "stubs");
        List<JavaFileObject> packages = Pattern.compile("(?m)^(?=package )")
                .splitAsStream(stubs)
                .<JavaFileObject>map(Source::new)
                .toList();
        var options =
                List.of("-proc:none", "-cp", String.join(File.pathSeparator, LIBRARIES), "-d", classes.toString());
        var errors = new StringWriter();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (var files = javac.getStandardFileManager(null, null, UTF_8)) {
            if (!javac.getTask(errors, files, null, options, null, packages).call()) {
                throw new IllegalArgumentException("The stubs do not compile:\n" + errors);
            }
        }
        Path jar = Path.of(classes + ".jar");
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static boolean isLibrary(String entry) {
        if (!entry.endsWith(".jar")) {
            return false;
        }
        try (var jar = new ZipFile(entry)) {
            return jar.getEntry("dev/hotpart/") == null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String text) {
            super(URI.create("string:///Stubs.java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Lets one source hold several public classes. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
