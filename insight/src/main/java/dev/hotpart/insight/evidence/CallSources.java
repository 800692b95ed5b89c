package dev.hotpart.insight.evidence;

import dev.hotpart.core.call.CallSite;
import dev.hotpart.insight.report.CallSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts the tests and lines that calls came from, of which it keeps a few. When it must forget one, it forgets a test
 * whose line it knows from another, so that a thousand tests of one line do not hide a second line.
 */
public final class CallSources {
    public static final int MOST_SHOWN = 10;
    private static final int MOST_KEPT = 16;

    private record Origin(@Nullable String test, @Nullable String file, int line, List<String> suppressions) {
        boolean sharesLineWith(Origin other) {
            return !equals(other) && line == other.line && Objects.equals(file, other.file);
        }
    }

    private final Map<Origin, Long> counts = new LinkedHashMap<>(2);

    /** The first site that had each list of suppressions. Unlike the counts, it forgets none. */
    private final Map<List<String>, CallSite> firstSites = new LinkedHashMap<>(2);

    public void add(CallSite site) {
        noteSuppressionsOf(site);
        if (site.test() != null || site.file() != null) {
            add(new Origin(site.test(), site.file(), site.line(), site.suppressions()), 1);
        }
    }

    public void addAll(List<CallSource> sources) {
        sources.forEach(
                source -> add(new Origin(source.test(), source.file(), source.line(), List.of()), source.count()));
    }

    public void addAll(CallSources other) {
        other.firstSites.values().forEach(this::noteSuppressionsOf);
        other.counts.forEach(this::add);
    }

    /** The first that any call supplied. */
    public @Nullable String callSite() {
        return firstSites.values().stream()
                .map(CallSite::text)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public boolean isEmpty() {
        return firstSites.isEmpty() && counts.isEmpty();
    }

    /** The reason that was given, if every one of the calls came with a suppression of this rule. */
    public Optional<String> reasonToSuppress(String rule) {
        return without(rule).isEmpty()
                ? firstSites.keySet().stream().findFirst().flatMap(all -> LocalSuppression.reasonIn(all, rule))
                : Optional.empty();
    }

    /** Less the calls that came with a suppression of this rule. */
    public CallSources without(String rule) {
        CallSources rest = new CallSources();
        rest.addAll(this);
        rest.firstSites
                .keySet()
                .removeIf(all -> LocalSuppression.reasonIn(all, rule).isPresent());
        rest.counts
                .keySet()
                .removeIf(origin ->
                        LocalSuppression.reasonIn(origin.suppressions(), rule).isPresent());
        return rest;
    }

    public List<CallSource> mostFrequent() {
        List<Origin> shown = new ArrayList<>(counts.keySet());
        while (shown.size() > MOST_SHOWN) {
            shown.remove(leastMissed(shown));
        }
        return shown.stream()
                .map(origin -> new CallSource(origin.test(), origin.file(), origin.line(), countOf(origin)))
                .sorted(Comparator.comparingLong(CallSource::count).reversed())
                .toList();
    }

    /** Once there is no room, a call counts as having none, so that nothing is suppressed by mistake. */
    private void noteSuppressionsOf(CallSite site) {
        boolean hasRoom = firstSites.size() < MOST_KEPT || firstSites.containsKey(site.suppressions());
        firstSites.merge(
                hasRoom ? site.suppressions() : List.of(),
                site,
                (first, later) -> first.text() == null ? later : first);
    }

    private void add(Origin origin, long count) {
        if (counts.size() == MOST_KEPT && !counts.containsKey(origin)) {
            counts.remove(leastMissed(counts.keySet()));
        }
        counts.merge(origin, count, Long::sum);
    }

    private Origin leastMissed(Collection<Origin> among) {
        return Collections.min(
                among,
                Comparator.comparing((Origin origin) -> among.stream().noneMatch(origin::sharesLineWith))
                        .thenComparingLong(this::countOf));
    }

    private long countOf(Origin origin) {
        return counts.getOrDefault(origin, 0L);
    }
}
