package dev.hotpart.insight.report;

/**
 * A hazard that could have struck one of a sandbox's calls.
 *
 * @param call as in a {@link Strike}
 * @param name the same for this call in another run, even if calls run in parallel
 */
public record Chance(long call, String name, String hazard) {}
