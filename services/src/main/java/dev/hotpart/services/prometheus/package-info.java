/** Internal. The metrics again, for Prometheus. */
@NullMarked
package dev.hotpart.services.prometheus;

import org.jspecify.annotations.NullMarked;
