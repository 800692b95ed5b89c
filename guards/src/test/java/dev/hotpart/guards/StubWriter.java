package dev.hotpart.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Writes the supported surface as {@link Stubs}. It reads sources, since only a comment that starts with "Internal"
 * tells that a public type or member is not supported.
 */
final class StubWriter {
    /** The surface is these packages, and every Hotpart type that their signatures lead to. */
    private static final List<String> PACKAGES =
            List.of("dev.hotpart.embedded", "dev.hotpart.insight.report", "dev.hotpart.junit", "dev.hotpart.toolkit");

    private static final Pattern QUALIFIED_NAME = Pattern.compile("\\b((?:[a-z][a-z0-9]*\\.)+)([A-Z]\\w*)");
    private static final Pattern NULLNESS = Pattern.compile("@org\\.jspecify\\.annotations\\.\\w+ ");
    private static final Set<Modifier> IMPLEMENTATION_DETAILS = Set.of(Modifier.SYNCHRONIZED, Modifier.NATIVE);

    private final Elements elements;

    private StubWriter(Elements elements) {
        this.elements = elements;
    }

    static String surfaceOf(Path checkout) throws IOException {
        if (!Files.isDirectory(checkout.resolve("junit/src/main/java"))) {
            throw new IllegalArgumentException(checkout.toAbsolutePath() + " is not a checkout of Hotpart");
        }
        String sources;
        try (Stream<Path> modules = Files.list(checkout)) {
            sources = modules.map(module -> module.resolve("src/main/java").toString())
                    .collect(joining(File.pathSeparator));
        }
        var options =
                List.of("-proc:none", "-sourcepath", sources, "-cp", String.join(File.pathSeparator, Stubs.LIBRARIES));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (var files = javac.getStandardFileManager(null, null, UTF_8)) {
            // Internal code names libraries that are absent here. An error that matters stops the stubs from compiling.
            var task = (JavacTask) javac.getTask(null, files, error -> {}, options, null, null);
            return new StubWriter(task.getElements()).surface();
        }
    }

    private String surface() {
        Deque<TypeElement> pending = new ArrayDeque<>();
        for (String name : PACKAGES) {
            ElementFilter.typesIn(elements.getPackageElement(name).getEnclosedElements()).stream()
                    .filter(this::isSupported)
                    .forEach(pending::add);
        }
        Map<String, Map<String, String>> packages = new TreeMap<>();
        while (!pending.isEmpty()) {
            TypeElement type = pending.remove();
            Map<String, String> types =
                    packages.computeIfAbsent(elements.getPackageOf(type).toString(), name -> new TreeMap<>());
            if (!types.containsKey(type.toString())) {
                String stub = NULLNESS.matcher(type(type)).replaceAll("");
                types.put(type.toString(), stub);
                QUALIFIED_NAME
                        .matcher(stub)
                        .results()
                        .filter(name -> name.group().startsWith("dev.hotpart."))
                        .forEach(name -> pending.add(elements.getTypeElement(name.group())));
            }
        }
        return packages.entrySet().stream()
                .map(entry -> withImports(
                        entry.getKey(), String.join("\n", entry.getValue().values())))
                .collect(joining("\n"));
    }

    private boolean isSupported(Element element) {
        String comment = elements.getDocComment(element);
        return (element.getModifiers().contains(Modifier.PUBLIC)
                        || element.getModifiers().contains(Modifier.PROTECTED))
                && (comment == null || !comment.strip().startsWith("Internal"));
    }

    private String type(TypeElement type) {
        List<String> members = new ArrayList<>();
        if (type.getKind() == ElementKind.ENUM) {
            members.add(type.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT && isSupported(member))
                    .map(Element::toString)
                    .collect(joining(",\n", "", ";")));
        }
        if (type.getKind() == ElementKind.CLASS
                && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .noneMatch(this::isSupported)) {
            members.add(type.getSimpleName() + "() {}");
        }
        for (Element member : type.getEnclosedElements()) {
            if (!isSupported(member)) {
                continue;
            }
            if (member instanceof TypeElement nested) {
                members.add(type(nested).stripTrailing());
            } else if (member instanceof ExecutableElement method && !isImplied(type, method)) {
                members.add(method(type, method));
            } else if (member.getKind() == ElementKind.FIELD) {
                members.add(field((VariableElement) member));
            }
        }
        return header(type)
                + (members.isEmpty()
                        ? " {}\n"
                        : " {\n" + String.join("\n", members).indent(4) + "}\n");
    }

    private static String header(TypeElement type) {
        String name = type.getSimpleName() + typeParameters(type);
        String interfaces = list(" implements ", type.getInterfaces(), Object::toString, "");
        String permits = list(" permits ", type.getPermittedSubclasses(), Object::toString, "");
        return switch (type.getKind()) {
            case ENUM -> "public enum " + name + interfaces;
            case RECORD ->
                "public record " + name + "("
                        + type.getRecordComponents().stream()
                                .map(component -> "\n        " + component.asType() + " " + component.getSimpleName())
                                .collect(joining(","))
                        + ")" + interfaces;
            case ANNOTATION_TYPE ->
                type.getAnnotationMirrors().stream()
                                .map(StubWriter::annotation)
                                .filter(annotation -> annotation.startsWith("@java.lang.annotation."))
                                .collect(joining())
                        + "public @interface " + name;
            case INTERFACE ->
                (permits.isEmpty() ? "public interface " : "public sealed interface ")
                        + name
                        + list(" extends ", type.getInterfaces(), Object::toString, "")
                        + permits;
            default ->
                modifiers(type) + "class " + name
                        + (" extends " + type.getSuperclass()).replace(" extends java.lang.Object", "") + interfaces
                        + permits;
        };
    }

    /** Whether the stub has this member without declaring it. */
    private static boolean isImplied(TypeElement type, ExecutableElement method) {
        String signature = method.toString();
        if (Set.of("toString()", "hashCode()", "equals(java.lang.Object)").contains(signature)) {
            return true;
        }
        return switch (type.getKind()) {
            case ENUM -> Set.of("values()", "valueOf(java.lang.String)").contains(signature);
            case RECORD ->
                method.getKind() == ElementKind.CONSTRUCTOR
                        ? typesOf(method.getParameters()).equals(typesOf(type.getRecordComponents()))
                        : type.getRecordComponents().stream()
                                .anyMatch(part -> signature.equals(part.getSimpleName() + "()"));
            default -> false;
        };
    }

    private static String typesOf(List<? extends Element> elements) {
        return NULLNESS.matcher(list("", elements, element -> element.asType().toString(), ""))
                .replaceAll("");
    }

    private static String method(TypeElement type, ExecutableElement method) {
        String parameters = list("", method.getParameters(), each -> each.asType() + " " + each.getSimpleName(), "");
        String signature = (typeParameters(method) + " ").stripLeading()
                + (method.getKind() == ElementKind.CONSTRUCTOR
                        ? type.getSimpleName()
                        : method.getReturnType() + " " + method.getSimpleName())
                + "(" + (method.isVarArgs() ? parameters.replaceFirst("\\[]( \\w+)$", "...$1") : parameters) + ")"
                + list(" throws ", method.getThrownTypes(), Object::toString, "");
        if (!method.getModifiers().contains(Modifier.ABSTRACT)) {
            return modifiers(method) + signature + " { throw null; }";
        }
        return (type.getKind().isInterface() ? "" : modifiers(method)) + signature
                + (method.getDefaultValue() == null ? "" : " default " + value(method.getDefaultValue())) + ";";
    }

    private static String annotation(AnnotationMirror annotation) {
        var values = List.copyOf(annotation.getElementValues().values());
        return "@" + annotation.getAnnotationType() + list("(", values, StubWriter::value, ")") + "\n";
    }

    /** javac prints an enum constant without its type, which would not compile. */
    private static String value(AnnotationValue value) {
        if (value.getValue() instanceof List<?> values) {
            return values.stream().map(each -> value((AnnotationValue) each)).collect(joining(", ", "{", "}"));
        }
        return value.getValue() instanceof VariableElement constant
                ? constant.asType() + "." + constant.getSimpleName()
                : value.toString();
    }

    private String field(VariableElement field) {
        TypeKind kind = field.asType().getKind();
        String value = field.getConstantValue() != null
                ? elements.getConstantExpression(field.getConstantValue())
                : kind == TypeKind.BOOLEAN ? "false" : kind.isPrimitive() ? "0" : "null";
        return modifiers(field) + field.asType() + " " + field.getSimpleName() + " = " + value + ";";
    }

    private static String modifiers(Element element) {
        return element.getModifiers().stream()
                .filter(modifier -> !IMPLEMENTATION_DETAILS.contains(modifier))
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static String typeParameters(Parameterizable generic) {
        return list(
                "<",
                generic.getTypeParameters(),
                variable -> variable.getSimpleName()
                        + variable.getBounds().stream()
                                .map(Object::toString)
                                .collect(joining(" & ", " extends ", ""))
                                .replace(" extends java.lang.Object", ""),
                ">");
    }

    private static <T> String list(String prefix, List<T> items, Function<T, String> text, String suffix) {
        return items.isEmpty() ? "" : items.stream().map(text).collect(joining(", ", prefix, suffix));
    }

    private static String withImports(String packageName, String types) {
        Map<String, String> qualifiers = new HashMap<>();
        String shortened = QUALIFIED_NAME.matcher(types).replaceAll(name -> {
            String first = qualifiers.computeIfAbsent(name.group(2), simple -> name.group(1));
            return Matcher.quoteReplacement(first.equals(name.group(1)) ? name.group(2) : name.group());
        });
        String imports = qualifiers.entrySet().stream()
                .filter(name -> !List.of("java.lang.", packageName + ".").contains(name.getValue()))
                .map(name -> "import " + name.getValue() + name.getKey() + ";\n")
                .sorted()
                .collect(joining());
        return "package " + packageName + ";\n\n" + imports + (imports.isEmpty() ? "" : "\n") + shortened;
    }
}
