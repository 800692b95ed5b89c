package dev.hotpart.guards;

import static java.util.stream.Collectors.joining;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.ClassFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiConstructor;
import japicmp.model.JApiField;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javassist.CtClass;
import javassist.CtMember;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.bytecode.AnnotationDefaultAttribute;
import javassist.bytecode.AnnotationsAttribute;
import javassist.bytecode.annotation.Annotation;
import javassist.bytecode.annotation.ArrayMemberValue;
import javassist.bytecode.annotation.MemberValue;

/** Finds where jars break a baseline, in source or in binary. What the baseline does not declare is free to change. */
final class ApiBreaks {
    /** A release may add a component to these records, so their constructors are not supported. */
    private static final String REPORT_PACKAGE = "dev.hotpart.insight.report.";

    private final SortedSet<String> breaks = new TreeSet<>();

    private ApiBreaks() {}

    /** Returns a line for each break. */
    static SortedSet<String> between(Path baseline, List<Path> jars) throws IOException {
        Set<String> guarded = classesIn(baseline);
        var options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(withLibraries(List.of(baseline)));
        options.setNewClassPath(withLibraries(jars));
        options.getFilters().getIncludes().add((ClassFilter) type -> guarded.contains(type.getName()));
        var found = new ApiBreaks();
        new JarArchiveComparator(options)
                .compare(archives(List.of(baseline)), archives(jars))
                .forEach(found::check);
        return found.breaks;
    }

    private void check(JApiClass type) {
        String name = type.getFullyQualifiedName();
        add(name, type);
        if (type.getNewClass().isEmpty()) {
            return;
        }
        add(name, type.getSuperclass());
        type.getInterfaces().forEach(parent -> add(name, parent));
        type.getGenericTemplates().forEach(variable -> add(name, variable));
        for (JApiField field : type.getFields()) {
            add(name + "." + field.getName(), field);
            checkGenerics(name + "." + field.getName(), field.getOldFieldOptional(), field.getNewFieldOptional());
        }
        if (!name.startsWith(REPORT_PACKAGE)) {
            type.getConstructors()
                    .forEach(constructor -> checkConstructor(name + parameters(constructor), constructor));
        }
        type.getMethods().forEach(method -> checkMethod(name + "." + method.getName() + parameters(method), method));
        type.getOldClass()
                .filter(CtClass::isAnnotation)
                .ifPresent(old -> checkMetaAnnotations(old, type.getNewClass().orElseThrow()));
    }

    private void checkConstructor(String name, JApiConstructor constructor) {
        // A stub with no supported constructor has a package-private one, or javac would give it a public one.
        if (constructor
                .getOldConstructor()
                .filter(old -> Modifier.isPublic(old.getModifiers()) || Modifier.isProtected(old.getModifiers()))
                .isPresent()) {
            add(name, constructor);
            checkGenerics(name, constructor.getOldConstructor(), constructor.getNewConstructor());
        }
    }

    /**
     * japicmp misses changes to nested type arguments and to the uses of a type variable. Comparing the whole signature
     * is stricter than need be: it also refuses a wider wildcard or a renamed variable.
     */
    private void checkGenerics(String name, Optional<? extends CtMember> before, Optional<? extends CtMember> now) {
        if (before.isPresent()
                && now.isPresent()
                && !Objects.equals(before.get().getGenericSignature(), now.get().getGenericSignature())) {
            breaks.add(name + ": GENERICS_CHANGED");
        }
    }

    /** japicmp does not read annotation defaults: it misses a lost one, and takes any new member for a break. */
    private void checkMethod(String name, JApiMethod method) {
        Optional<String> before = method.getOldMethod().flatMap(ApiBreaks::defaultOf);
        Optional<String> now = method.getNewMethod().flatMap(ApiBreaks::defaultOf);
        if (method.getOldMethod().isEmpty() && now.isPresent()) {
            return;
        }
        add(name, method);
        checkGenerics(name, method.getOldMethod(), method.getNewMethod());
        if (before.isPresent() && method.getNewMethod().isPresent() && !before.equals(now)) {
            breaks.add(name + (now.isEmpty() ? ": DEFAULT_REMOVED" : ": DEFAULT_CHANGED"));
        }
    }

    /** japicmp takes a narrower {@code Target}, another {@code Retention} or a lost {@code Inherited} as compatible. */
    private void checkMetaAnnotations(CtClass before, CtClass now) {
        Set<String> kept = metaAnnotations(now);
        metaAnnotations(before).stream()
                .filter(annotation -> !kept.contains(annotation))
                .forEach(annotation -> breaks.add(before.getName() + ": LOST " + annotation));
    }

    private void add(String name, JApiCompatibility element) {
        element.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .forEach(change -> breaks.add(name + ": " + change.getType()));
    }

    /** Each value of an array is an entry of its own, so that a {@code Target} may widen. */
    private static Set<String> metaAnnotations(CtClass type) {
        Set<String> entries = new TreeSet<>();
        if (type.getClassFile2().getAttribute(AnnotationsAttribute.visibleTag) instanceof AnnotationsAttribute all) {
            for (Annotation annotation : all.getAnnotations()) {
                MemberValue value = annotation.getMemberValue("value");
                if (value instanceof ArrayMemberValue array) {
                    Arrays.stream(array.getValue())
                            .forEach(each -> entries.add("@" + annotation.getTypeName() + "(" + each + ")"));
                } else {
                    entries.add(annotation.toString());
                }
            }
        }
        return entries;
    }

    private static Optional<String> defaultOf(CtMethod method) {
        return Optional.ofNullable(method.getMethodInfo2().getAttribute(AnnotationDefaultAttribute.tag))
                .map(attribute -> ((AnnotationDefaultAttribute) attribute)
                        .getDefaultValue()
                        .toString());
    }

    private static String parameters(JApiBehavior member) {
        return member.getParameters().stream().map(JApiParameter::getType).collect(joining(", ", "(", ")"));
    }

    private static Set<String> classesIn(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                    .collect(Collectors.toSet());
        }
    }

    private static List<String> withLibraries(List<Path> jars) {
        return Stream.concat(jars.stream().map(Path::toString), Stubs.LIBRARIES.stream())
                .toList();
    }

    private static List<JApiCmpArchive> archives(List<Path> jars) {
        return jars.stream().map(jar -> new JApiCmpArchive(jar.toFile(), "0")).toList();
    }
}
