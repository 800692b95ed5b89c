package dev.hotpart.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the published jar to its promise: nothing in it or in its POM can clash with a user's libraries. */
class JarIT {
    /** The SDK reads every copy of these on the class path, so they displace nothing. */
    private static final String INTERCEPTOR_LISTS =
            "software/amazon/awssdk/services/dynamodb/(streams/)?execution.interceptors";

    @Test
    void everythingIsUnderHotpartsOwnPackage() throws Exception {
        try (JarFile jar = new JarFile(new File(HotpartTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()))) {
            List<String> files = jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .toList();
            assertThat(files).anyMatch(name -> name.startsWith("dev/hotpart/shaded/netty/"));
            assertThat(files.stream()
                            .filter(name -> !name.matches("dev/hotpart/.*|META-INF/(MANIFEST.MF|.*(LICENSE|NOTICE).*)")
                                    && !name.matches(INTERCEPTOR_LISTS)))
                    .as("Relocate or exclude these in junit/pom.xml")
                    .isEmpty();
        }
    }

    @Test
    void thePomPassesNoDependencyOn() throws IOException {
        String dependencies =
                Files.readString(Path.of("dependency-reduced-pom.xml")).replaceAll("(?s)<profiles>.*</profiles>", "");
        assertThat(Pattern.compile("(?s)<dependency>.*?</dependency>")
                        .matcher(dependencies)
                        .results()
                        .map(MatchResult::group))
                .isNotEmpty()
                .allMatch(dependency -> dependency.matches("(?s).*<scope>(provided|test)</scope>.*"));
    }
}
