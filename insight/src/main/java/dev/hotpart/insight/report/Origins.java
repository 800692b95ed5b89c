package dev.hotpart.insight.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where to look: a template's line, or the lines and tests that made the calls. */
final class Origins {
    private Origins() {}

    /** One for each line, such as {@code at src/orders.ts:41, in "places an order" and other tests}. */
    static List<String> of(Finding finding) {
        if (finding.location() != null) {
            return List.of("at " + finding.location());
        }
        if (finding.sources().isEmpty()) {
            return finding.callSite() == null ? List.of() : List.of("at " + finding.callSite());
        }
        Map<Optional<String>, List<CallSource>> byLine = finding.sources().stream()
                .collect(groupingBy(
                        source -> Optional.ofNullable(source.place()), LinkedHashMap::new, Collectors.toList()));
        return byLine.entrySet().stream()
                .map(line -> Stream.of(line.getKey().map(place -> "at " + place), testsOf(line.getValue()))
                        .flatMap(Optional::stream)
                        .collect(joining(", ")))
                .toList();
    }

    /** To follow another sentence. Empty if nothing is known. */
    static String sentence(Finding finding) {
        List<String> origins = of(finding);
        return origins.isEmpty() ? "" : " Found " + String.join("; ", origins) + ".";
    }

    /** To follow a pattern's label. Empty if no line is known. */
    static String busiestLine(AccessPattern pattern) {
        return pattern.sources().stream()
                .map(CallSource::place)
                .filter(Objects::nonNull)
                .findFirst()
                .map(place -> ", at " + place)
                .orElse("");
    }

    /** Only some tests are kept as sources, so the rest are not counted. */
    private static Optional<String> testsOf(List<CallSource> sources) {
        List<String> tests =
                sources.stream().map(CallSource::test).filter(Objects::nonNull).toList();
        return tests.stream()
                .findFirst()
                .map(first -> "in \"" + first + "\"" + (tests.size() > 1 ? " and other tests" : ""));
    }
}
