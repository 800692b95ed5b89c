package dev.hotpart.guards;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds every module to its row in docs/architecture.md. Core's own test holds its packages to their order. */
class ArchitectureIT {
    private static final Path ROOT = Path.of("..");
    private static final Pattern MODULE = Pattern.compile("<module>(.+)</module>");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| ([a-z-]+) \\|[^|]+\\|([^|]*)\\|$");

    private static List<String> modules;
    private static JavaClasses classes;

    @BeforeAll
    static void readModules() throws IOException {
        modules = MODULE.matcher(Files.readString(ROOT.resolve("pom.xml")))
                .results()
                .map(module -> module.group(1))
                .toList();
        List<Path> folders = modules.stream()
                .filter(module -> Files.isDirectory(ROOT.resolve(module).resolve("src/main/java")))
                .map(module -> ROOT.resolve(module).resolve("target/classes"))
                .toList();
        assertThat(folders).allMatch(Files::isDirectory);
        classes = new ClassFileImporter().importPaths(folders);
    }

    @Test
    void eachModuleUsesExactlyTheModulesThatItsRowNames() throws IOException {
        Map<String, Set<String>> documented = new TreeMap<>();
        ROW.matcher(Files.readString(ROOT.resolve("docs/architecture.md")))
                .results()
                .forEach(row -> documented.put(
                        row.group(1),
                        Stream.of(row.group(2).strip().split(", ", -1))
                                .filter(modules::contains)
                                .collect(toCollection(TreeSet::new))));

        Map<String, Set<String>> found = new TreeMap<>();
        modules.forEach(module -> found.put(module, new TreeSet<>()));
        for (JavaClass type : classes) {
            type.getDirectDependenciesFromSelf().stream()
                    .map(Dependency::getTargetClass)
                    .map(JavaClass::getBaseComponentType)
                    .filter(target -> classes.contain(target.getName())
                            && !moduleOf(target).equals(moduleOf(type)))
                    .forEach(target -> found.get(moduleOf(type)).add(moduleOf(target)));
        }

        assertThat(found).isEqualTo(documented);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.hotpart.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void formatsRunNoEngine() {
        noClasses()
                .that()
                .resideInAPackage("dev.hotpart.formats..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.hotpart.core.engine..", "dev.hotpart.core.protocol..", "dev.hotpart.core.store..")
                .check(classes);
    }

    private static String moduleOf(JavaClass type) {
        Path file = Path.of(type.getSource().orElseThrow().getUri());
        return ROOT.toAbsolutePath()
                .normalize()
                .relativize(file.normalize())
                .getName(0)
                .toString();
    }
}
