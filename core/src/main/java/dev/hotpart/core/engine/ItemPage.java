package dev.hotpart.core.engine;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.store.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Browse} returned.
 *
 * @param last the position of the last item evaluated, if the page was cut
 */
public record ItemPage(
        List<Item> items,
        Access.PageCounts counts,
        @Nullable Position last) {}
