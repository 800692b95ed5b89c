/** Internal. What the side services share: operations, errors, paging, and the protocols that carry them. */
@NullMarked
package dev.hotpart.services.api;

import org.jspecify.annotations.NullMarked;
