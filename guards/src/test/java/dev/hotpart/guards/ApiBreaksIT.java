package dev.hotpart.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the guard fails when it should, and only then. */
class ApiBreaksIT {
    /** Before | after | what is reported, if anything. {@code T} stands for a type name of the row's own. */
    private static final String CHANGES = """
            class T {} | class TGone {} | CLASS_REMOVED
            class T {} | final class T {} | CLASS_NOW_NOT_EXTENDABLE
            class T { public void a() {} } | class T {} | METHOD_REMOVED
            class T { public void a() {} } | class T { void a() {} } | METHOD_LESS_ACCESSIBLE
            class T { public static void a() {} } | class T { public void a() {} } | METHOD_NO_LONGER_STATIC
            class T { public void a() {} } | class T { public void a() throws Exception {} } | METHOD_NOW_THROWS_CHECKED_EXCEPTION
            class T { public void a(int... b) {} } | class T { public void a(int[] b) {} } | METHOD_NO_LONGER_VARARGS
            class T implements Cloneable {} | class T {} | INTERFACE_REMOVED
            class T extends IllegalStateException {} | class T extends RuntimeException {} | SUPERCLASS_REMOVED
            class T extends RuntimeException {} | class T extends Exception {} | CLASS_NOW_CHECKED_EXCEPTION
            interface T { int a(); } | interface T { long a(); } | METHOD_RETURN_TYPE_CHANGED
            class T { public List<Long> a; } | class T { public List<Byte> a; } | GENERICS_CHANGED
            record T(List<Long> a) {} | record T(List<Byte> a) {} | GENERICS_CHANGED
            interface T { void a(List<? extends Number> b); } | interface T { void a(List<Number> b); } | GENERICS_CHANGED
            interface T { List<List<Long>> a(); } | interface T { List<List<Byte>> a(); } | GENERICS_CHANGED
            interface T { <B extends Number> B a(B b); } | interface T { <B extends Number> Number a(B b); } | GENERICS_CHANGED
            interface T<E extends Exception> {} | interface T<E extends Error> {} | CLASS_GENERIC_TEMPLATE_CHANGED
            interface T { <E extends Exception> void a() throws E; } | interface T { <E extends Exception> void a() throws Exception; } | GENERICS_CHANGED
            interface T {} | interface T { void a(); } | METHOD_ADDED_TO_INTERFACE
            enum T { A, B } | enum T { A } | FIELD_REMOVED
            record T(int a) {} | record T(int a, int b) {} | CONSTRUCTOR_REMOVED
            @interface T { int a() default 1; } | @interface T {} | METHOD_REMOVED
            @interface T { int a() default 1; } | @interface T { int a(); } | DEFAULT_REMOVED
            @interface T { int a() default 1; } | @interface T { int a() default 2; } | DEFAULT_CHANGED
            @interface T {} | @interface T { int a(); } | METHOD_ABSTRACT_ADDED_TO_CLASS
            @Target({TYPE, METHOD}) @interface T {} | @Target(TYPE) @interface T {} | LOST
            @Retention(RetentionPolicy.RUNTIME) @interface T {} | @Retention(RetentionPolicy.CLASS) @interface T {} | LOST
            @Inherited @interface T {} | @interface T {} | LOST
            @Target(TYPE) @interface T {} | @Target({TYPE, METHOD}) @interface T {} |
            @interface T {} | @interface T { int a() default 1; } |
            class T {} | class T { public void a() {} } |
            class T extends RuntimeException {} | class T extends IllegalStateException {} |
            interface T {} | interface T { default void a() {} } |
            enum T { A } | enum T { A, B } |
            """;

    @TempDir
    Path folder;

    @Test
    void reportsEachKindOfBreakAndNoCompatibleChange() throws IOException {
        List<List<String>> rows =
                CHANGES.lines().map(row -> List.of(row.split("\\|", -1))).toList();

        Set<String> breaks = breaks(source(rows, 0), source(rows, 1));

        for (int i = 0; i < rows.size(); i++) {
            String type = "example." + name(i);
            String expected = rows.get(i).get(2).strip();
            var reported = assertThat(breaks.stream()
                            .filter(line -> line.startsWith(type))
                            .toList())
                    .as(String.join("|", rows.get(i)));
            if (expected.isEmpty()) {
                reported.isEmpty();
            } else {
                reported.anyMatch(line -> line.contains(": " + expected));
            }
        }
    }

    @Test
    void aReportRecordMayGainAComponentButNotLoseOne() throws IOException {
        String run = "package dev.hotpart.insight.report; public record Run(%s) {}";

        assertThat(breaks(run.formatted("int a, int b"), run.formatted("int a, int c, int d")))
                .containsExactly("dev.hotpart.insight.report.Run.b(): METHOD_REMOVED");
    }

    private Set<String> breaks(String before, String after) throws IOException {
        return ApiBreaks.between(Stubs.compile(before, folder), List.of(Stubs.compile(after, folder)));
    }

    /** All rows go in one source, since a compiler run for each would take seconds. */
    private static String source(List<List<String>> rows, int column) {
        return """
                package example;
                import static java.lang.annotation.ElementType.*;
                import java.lang.annotation.*;
                import java.util.List;
                """
                + IntStream.range(0, rows.size())
                        .mapToObj(i -> "public " + rows.get(i).get(column).replaceAll("\\bT\\b", name(i)))
                        .collect(Collectors.joining("\n"));
    }

    private static String name(int row) {
        return "Row%02d".formatted(row);
    }
}
