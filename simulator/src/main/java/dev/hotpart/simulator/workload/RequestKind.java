package dev.hotpart.simulator.workload;

import java.util.List;

/**
 * One kind of request, each of which is admitted or throttled whole: a single call, a transaction, an item of a batch,
 * or a page.
 *
 * @param perCall how many of them a call makes
 */
public record RequestKind(double perCall, List<Demand> demands) {}
