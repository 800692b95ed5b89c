package dev.hotpart.simulator.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a pattern fared. Each item of a batch and each page counts as a request.
 *
 * @param worstShare the share throttled at the worst moment
 * @param episodes each spell of throttling, with those under a minute apart taken as one
 * @param throttledByLimit the requests that each limit throttled
 * @param throttledOverTime the worst share in each slot
 */
public record PatternOutcome(
        double throttledShare,
        double worstShare,
        List<Episode> episodes,
        Map<ExceededLimit, Double> throttledByLimit,
        Series throttledOverTime) {
    public record Episode(long from, long to) {}

    public Optional<ExceededLimit> worstExceededLimit() {
        return worstOf(throttledByLimit);
    }

    public long throttledMillis() {
        return episodes.stream()
                .mapToLong(episode -> episode.to() - episode.from())
                .sum();
    }

    static Optional<ExceededLimit> worstOf(Map<ExceededLimit, Double> throttledByLimit) {
        return throttledByLimit.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}
