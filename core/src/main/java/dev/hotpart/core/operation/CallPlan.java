package dev.hotpart.core.operation;

import dev.hotpart.core.call.Intent;
import dev.hotpart.core.wire.Output;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a valid call on items is to do.
 *
 * @param execution carries the intents out, and gives the reply
 */
public record CallPlan(List<? extends Intent> intents, Supplier<Output> execution) {}
