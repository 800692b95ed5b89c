/** Internal. How the heap is shared out, and the refusals that keep each share within bounds. */
@NullMarked
package dev.hotpart.core.memory;

import org.jspecify.annotations.NullMarked;
