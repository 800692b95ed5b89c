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
import org.jspecify.annotations.Nullable;

/**
 * Counts the tests and lines that calls came from, of which it keeps a few. When it must forget one, it forgets a test
 * whose line it knows from another, so that a thousand tests of one line do not hide a second line.
 */
public final class CallSources {
    private static final int MOST_KEPT = 16;
    private static final int MOST_SHOWN = 10;

    private record Origin(@Nullable String test, @Nullable String file, int line) {
        boolean sharesLineWith(Origin other) {
            return !equals(other) && line == other.line && Objects.equals(file, other.file);
        }
    }

    private final Map<Origin, Long> counts = new LinkedHashMap<>(2);
    private @Nullable String firstCallSite;

    public void add(CallSite site) {
        firstCallSite = firstCallSite == null ? site.text() : firstCallSite;
        if (site.test() != null || site.file() != null) {
            add(new Origin(site.test(), site.file(), site.line()), 1);
        }
    }

    public void addAll(List<CallSource> sources) {
        sources.forEach(source -> add(new Origin(source.test(), source.file(), source.line()), source.count()));
    }

    /** The first that any call supplied. */
    public @Nullable String callSite() {
        return firstCallSite;
    }

    public boolean isEmpty() {
        return counts.isEmpty() && firstCallSite == null;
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
